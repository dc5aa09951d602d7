package io.tablerock.engine.verify;

import io.tablerock.engine.codec.IndexEntries;
import io.tablerock.engine.rocks.Salvage;
import io.tablerock.engine.rocks.StoppedFolder;
import io.tablerock.engine.store.Mutation;
import io.tablerock.engine.store.Versioned;
import io.tablerock.protocol.model.Ticks;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a damaged data folder from what can be read of it. Nothing changes before {@link #apply}, and the old files
 * are kept. Methods block, and throw {@link StoreException}.
 */
public final class Repair implements AutoCloseable {
    /**
     * What applying the repair would come to.
     *
     * @param tables those that are kept, as {@code account/table}
     * @param losses one line for each; empty if no write is known to be lost
     * @param leavesOrphans whether entities are left out only because their table has no record
     */
    public record Plan(List<String> tables, long entities, List<String> losses, boolean leavesOrphans) {}

    /**
     * After a power cut the record of the last version may be a second old. While the clock is behind, each write adds
     * one tick, so this is more than the lost writes can have added.
     */
    private static final long VERSION_MARGIN_TICKS = Ticks.PER_SECOND;

    private final StoppedFolder folder;

    private final @Nullable String orphanAccount;

    /** Entities whose table has no record get new tables in {@code orphanAccount}, or are left out if that is null. */
    public Repair(Path path, @Nullable String orphanAccount) {
        this.orphanAccount = orphanAccount;
        this.folder = StoppedFolder.open(path, true);
    }

    public Verification verify() {
        return Verification.of(folder);
    }

    public Plan plan() {
        try (Salvage salvage = folder.salvage()) {
            Audit audit = new Audit(salvage::scan, orphanAccount, record -> {}, (table, entity) -> {});
            return new Plan(
                    audit.tables().stream().map(FoundTable::toString).toList(),
                    audit.entities(),
                    Losses.of(salvage, audit),
                    audit.leavesOrphans());
        }
    }

    /** Returns the folder to which the old files have gone. */
    public Path apply(Instant now) {
        try (Salvage salvage = folder.salvage()) {
            long versionFloor = Math.max(salvage.versionFloor(), Ticks.of(now)) + VERSION_MARGIN_TICKS;
            return folder.rebuild(keep -> copy(salvage, keep), versionFloor, now);
        }
    }

    @Override
    public void close() {
        folder.close();
    }

    /** Index entries are made anew from the rows, so they agree whatever was lost. */
    private void copy(Salvage salvage, Consumer<Mutation.Put> keep) {
        var unused = new Audit(
                salvage::scan,
                orphanAccount,
                keep,
                (table, entity) -> IndexEntries.withRow(
                                table.record(),
                                entity.key(),
                                Optional.empty(),
                                Optional.of(new Versioned(entity.version(), entity.value())))
                        .forEach(write -> keep.accept((Mutation.Put) write)));
    }
}
