package io.tablerock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A small ext4 file system of a test's own, on a loop device that goes when it is unmounted. */
final class ScratchDisk implements AutoCloseable {
    private final Path image;
    private final Path root;

    ScratchDisk(Path folder, int megabytes) throws IOException {
        image = folder.resolve("disk.img");
        root = Files.createDirectory(folder.resolve("disk"));
        Programs.run("mkfs.ext4", "-q", "-m0", "-b4096", image, megabytes + "M");
        mount();
    }

    Path dataFolder() {
        return root.resolve("data");
    }

    long freeBytes() {
        return root.toFile().getUsableSpace();
    }

    /** Discards all that was never synced, the journal's tail included. Nothing may have a file open. */
    void cutPower() {
        Programs.run("xfs_io", "-x", "-c", "shutdown", root);
        close();
        mount();
    }

    /** Takes every free byte, as another program might. */
    void fill() {
        // A refusal can make ext4 let go of blocks that it had set aside, so it takes a few goes.
        for (int chunkBytes : new int[] {1 << 20, 4096, 4096, 1}) {
            Programs.run("sync", "-f", root);
            try (OutputStream out = new FileOutputStream(root.resolve("filler").toFile(), true)) {
                for (byte[] chunk = new byte[chunkBytes]; ; ) {
                    out.write(chunk);
                }
            } catch (IOException full) {
                assertThat(full).hasMessageContaining("No space");
            }
        }
    }

    void removeFiller() throws IOException {
        Files.delete(root.resolve("filler"));
    }

    @Override
    public void close() {
        Programs.run("umount", root);
    }

    private void mount() {
        Programs.run("mount", "-o", "loop", image, root);
    }
}
