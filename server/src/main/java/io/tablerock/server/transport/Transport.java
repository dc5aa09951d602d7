package io.tablerock.server.transport;

import io.netty.channel.ChannelFactory;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.kqueue.KQueue;
import io.netty.channel.kqueue.KQueueIoHandler;
import io.netty.channel.kqueue.KQueueServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;

/** The best of Netty's transports that this platform has. */
record Transport(IoHandlerFactory io, ChannelFactory<ServerChannel> listeners) {
    static Transport best() {
        if (Epoll.isAvailable()) {
            return new Transport(EpollIoHandler.newFactory(), EpollServerSocketChannel::new);
        }
        if (KQueue.isAvailable()) {
            return new Transport(KQueueIoHandler.newFactory(), KQueueServerSocketChannel::new);
        }
        return new Transport(NioIoHandler.newFactory(), NioServerSocketChannel::new);
    }
}
