package io.tablerock.server.transport;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The connections of one event loop, and the bounds on what they hold together. Only that loop touches it.
 *
 * <p>A full crowd makes room instead of turning the newest away, or whoever came first could keep everyone else out. Those
 * who have shown no credential go first, and of them the ones that have been there longest.
 */
final class Crowd {
    /** Too few connections to be worth finding out how many files the process may open. */
    private static final int FEW = 128;

    /** A connection, as the crowd sees it. */
    interface Member {
        /** What {@link Crowd#now} gave when it began to wait for whatever it is waiting for. */
        long waitingSince();

        /** Lets go of all that it has told {@link Crowd#hold} of, and refuses or drops the request that needed it. */
        void shed();

        int heldBytes();

        boolean isBetweenRequests();

        /** Also makes it {@link Crowd#leave}. */
        void close();

        /** Called at a steady rate. */
        void tick();
    }

    private final int membersMax;
    private final int crowds;
    private final long bytesMax;
    private final MemoryBudget lightWork;

    /** In order of arrival. */
    private final Set<Member> strangers = new LinkedHashSet<>();

    private final Set<Member> known = new LinkedHashSet<>();

    private long heldBytes;

    private long events;
    private boolean shedding;

    /** It gets an equal share of {@code limits}. */
    Crowd(TransportLimits limits) {
        this.crowds = limits.loops();
        this.membersMax = limits.connections() / crowds;
        this.bytesMax = limits.requestBytes() / crowds;
        this.lightWork = new MemoryBudget(bytesMax);
    }

    /** Adds a member. If that makes too many, one is closed: this one, if all the others are known and in a request. */
    void join(Member newcomer) {
        int others = strangers.size() + known.size();
        if (others >= membersMax || (others >= FEW / crowds && others >= FileLimit.CONNECTIONS_MAX / crowds)) {
            Member leaver = !strangers.isEmpty()
                    ? strangers.iterator().next()
                    : known.stream()
                            .filter(Member::isBetweenRequests)
                            .min(Comparator.comparingLong(Member::waitingSince))
                            .orElse(newcomer);
            strangers.add(newcomer);
            leaver.close();
        } else {
            strangers.add(newcomer);
        }
    }

    /** Records that a member has shown a valid credential. */
    void recognize(Member member) {
        if (strangers.remove(member)) {
            known.add(member);
        }
    }

    void leave(Member member) {
        strangers.remove(member);
        known.remove(member);
    }

    /** A number that rises with each call. */
    long now() {
        return ++events;
    }

    /** Records a change in what a member holds while it waits. Any member may be shed for it, that one included. */
    void hold(int moreBytes) {
        heldBytes += moreBytes;
        if (moreBytes > 0 && heldBytes > bytesMax && !shedding) {
            shedding = true;
            shedFrom(strangers);
            shedFrom(known);
            shedding = false;
        }
    }

    /** For the work on ordinary requests. Each loop has its own, so that they share no lock. */
    MemoryBudget lightWork() {
        return lightWork;
    }

    void tick() {
        Stream.concat(strangers.stream(), known.stream()).toList().forEach(Member::tick);
    }

    /** Makes an eighth more room than it must, so that the next few bytes do not cost another sort. */
    private void shedFrom(Set<Member> members) {
        long target = bytesMax - bytesMax / 8;
        if (heldBytes <= target) {
            return;
        }
        List<Member> holders = members.stream()
                .filter(member -> member.heldBytes() > 0)
                .sorted(Comparator.comparingLong(Member::waitingSince))
                .toList();
        for (int i = 0; i < holders.size() && heldBytes > target; i++) {
            holders.get(i).shed();
        }
    }

    /** Apart, because asking the JVM loads enough classes to slow the start. */
    private static final class FileLimit {
        /** The rest is left for the store, which cannot go on without opening files. */
        static final long CONNECTIONS_MAX =
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                        ? (unix.getMaxFileDescriptorCount() - FEW) / 4 * 3
                        : Long.MAX_VALUE;
    }
}
