package io.tablerock.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpVersion;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * Bare Netty and RocksDB doing the least that each of the benchmark's main requests needs: it stores the JSON as sent,
 * syncs writes in groups, and checks nothing. The gap to it is the most that tuning could gain.
 */
@ChannelHandler.Sharable
final class Yardstick extends SimpleChannelInboundHandler<FullHttpRequest> {
    /** Makes it answer the SDK suite's four requests without storing anything. */
    static final String CANNED = "canned";

    private record Pending(ChannelHandlerContext context, String prefix, String body, boolean isBatch) {}

    private final RocksDB db;
    private final boolean canned;
    private final BlockingQueue<Pending> writes = new LinkedBlockingQueue<>();
    private final AtomicInteger tableCalls = new AtomicInteger();

    private Yardstick(RocksDB db, boolean canned) {
        this.db = db;
        this.canned = canned;
    }

    public static void main(String[] arguments) throws RocksDBException, InterruptedException {
        RocksDB.loadLibrary();
        BlockBasedTableConfig blocks = new BlockBasedTableConfig()
                .setBlockCache(new LRUCache(128 << 20))
                .setFilterPolicy(new BloomFilter(10));
        Options options = new Options()
                .setCreateIfMissing(true)
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                .setTableFormatConfig(blocks);
        Yardstick yardstick = new Yardstick(RocksDB.open(options, "data"), arguments.length > 1);
        var unused = new ServerBootstrap()
                .group(new MultiThreadIoEventLoopGroup(
                        Runtime.getRuntime().availableProcessors(), EpollIoHandler.newFactory()))
                .channel(EpollServerSocketChannel.class)
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline().addLast(new HttpServerCodec(), new HttpObjectAggregator(4 << 20), yardstick);
                    }
                })
                .bind(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0]))
                .sync();
        yardstick.commitForever();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) throws RocksDBException {
        String uri = request.uri();
        String[] quoted = uri.split("'", -1);
        boolean isGet = request.method().equals(HttpMethod.GET);
        if (canned || uri.contains("/Tables")) {
            // After the first table is made and loaded, each change of tables gives writes a new prefix.
            tableCalls.incrementAndGet();
            int status = isGet
                    ? 200
                    : request.method().equals(HttpMethod.POST)
                                    && !request.headers().contains("Prefer")
                            ? 201
                            : 204;
            reply(context, status, status == 204 ? "" : "{\"value\":[{\"PartitionKey\":\"p\",\"RowKey\":\"r\"}]}");
        } else if (!isGet) {
            writes.add(new Pending(
                    context,
                    tableCalls.get() <= 2 ? "" : "~" + tableCalls,
                    request.content().toString(ISO_8859_1),
                    uri.endsWith("$batch")));
        } else if (uri.contains("$filter")) {
            reply(
                    context,
                    200,
                    scan(
                            context,
                            quoted[1] + "/" + (quoted.length > 3 ? quoted[3] : ""),
                            quoted[1] + "/" + (quoted.length > 5 ? quoted[5] : "~")));
        } else {
            reply(context, 200, Unpooled.wrappedBuffer(db.get((quoted[1] + "/" + quoted[3]).getBytes(ISO_8859_1))));
        }
    }

    private ByteBuf scan(ChannelHandlerContext context, String start, String end) {
        ByteBuf page =
                context.alloc().ioBuffer(end.endsWith("~") ? 400_000 : 8192).writeByte('[');
        byte[] value = new byte[4096];
        try (Slice bound = new Slice(end);
                ReadOptions options = new ReadOptions().setIterateUpperBound(bound);
                RocksIterator rows = db.newIterator(options)) {
            rows.seek(start.getBytes(ISO_8859_1));
            for (int count = 0; count < 1000 && rows.isValid(); count++, rows.next()) {
                page.writeBytes(value, 0, rows.value(value)).writeByte(',');
            }
        }
        return page.setByte(page.writerIndex() - 1, ']');
    }

    private void commitForever() throws InterruptedException, RocksDBException {
        WriteOptions synced = new WriteOptions().setSync(true);
        while (true) {
            List<Pending> group = new ArrayList<>(List.of(writes.take()));
            writes.drainTo(group);
            try (WriteBatch batch = new WriteBatch()) {
                for (Pending write : group) {
                    for (int at = write.body.indexOf('{'); at >= 0; at = write.body.indexOf('{', at + 1)) {
                        String entity = write.body.substring(at, write.body.indexOf('}', at) + 1);
                        String[] quoted = entity.split("\"", 9);
                        batch.put(
                                (write.prefix + quoted[3] + "/" + quoted[7]).getBytes(ISO_8859_1),
                                entity.getBytes(ISO_8859_1));
                    }
                }
                db.write(synced, batch);
            }
            group.forEach(write -> reply(
                    write.context,
                    write.isBatch ? 202 : 204,
                    write.isBatch ? "HTTP/1.1 204 No Content\r\n\r\n".repeat(Receipts.BATCH_ROWS) : ""));
        }
    }

    private static void reply(ChannelHandlerContext context, int status, String body) {
        reply(context, status, Unpooled.wrappedBuffer(body.getBytes(ISO_8859_1)));
    }

    private static void reply(ChannelHandlerContext context, int status, ByteBuf body) {
        FullHttpResponse response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(status), body);
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, body.readableBytes());
        var unused = context.writeAndFlush(response, context.voidPromise());
    }
}
