package io.tablerock.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablerock.engine.backup.BackupReader;
import io.tablerock.engine.codec.TableRecord;
import io.tablerock.protocol.http.ServiceVersion;
import io.tablerock.protocol.model.Entity;
import io.tablerock.protocol.model.ServiceProperties;
import io.tablerock.protocol.payload.AccessPoliciesXml;
import io.tablerock.protocol.payload.AtomFormat;
import io.tablerock.protocol.payload.EntitySet;
import io.tablerock.protocol.payload.JsonFormat;
import io.tablerock.protocol.payload.Selection;
import io.tablerock.protocol.payload.ServicePropertiesXml;
import io.tablerock.server.account.Account;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32C;

/** The reader of backups. */
final class BackupTargets {
    private static final byte[] FIRST_LINE = "tablerock backup 1\n".getBytes(UTF_8);
    private static final EntitySet THINGS = new EntitySet("http://host/account", "account", "things", 0);

    static final List<Target> ALL = List.of(
            new Target("backup", BackupTargets::read, List.of(sample())),
            new Target("backup with true checksums", input -> read(resealed(input)), List.of(sample())));

    private BackupTargets() {}

    private static byte[] sample() {
        ByteArrayOutputStream backup = new ByteArrayOutputStream();
        FuzzedEngine.ENGINE.backups().write(Account.DEVELOPMENT.name(), backup);
        return backup.toByteArray();
    }

    /** Whatever is let in must be fit to serve. */
    private static void read(byte[] backup) {
        try {
            BackupReader.read(new ByteArrayInputStream(backup), new BackupReader.Visitor() {
                @Override
                public void settings(ServiceProperties properties) {
                    var unused = ServicePropertiesXml.write(properties, ServiceVersion.UNSPECIFIED);
                }

                @Override
                public void table(TableRecord table) {
                    Fuzzer.verifyReadsBack(table, () -> TableRecord.decode(table.encode()));
                    var unused = AccessPoliciesXml.write(table.policies());
                }

                @Override
                public void entity(Entity entity) {
                    var unused = JsonFormat.FULL_METADATA.entity(entity, THINGS, Selection.ALL);
                    var unusedAtom = AtomFormat.INSTANCE.entity(entity, THINGS, Selection.ALL);
                }
            });
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    /** Without this, the checksums would keep every damaged record from the decoders. */
    private static byte[] resealed(byte[] backup) {
        ByteBuffer bytes = ByteBuffer.wrap(backup.clone());
        CRC32C checksum = new CRC32C();
        for (int start = FIRST_LINE.length; start + 5 <= backup.length; ) {
            long end = start + 5 + Integer.toUnsignedLong(bytes.getInt(start + 1));
            if (end + 4 > backup.length) {
                break;
            }
            checksum.update(backup, start, (int) end - start);
            bytes.putInt((int) end, (int) checksum.getValue());
            start = (int) end + 4;
        }
        return bytes.array();
    }
}
