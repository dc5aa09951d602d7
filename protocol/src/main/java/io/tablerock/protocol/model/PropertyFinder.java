package io.tablerock.protocol.model;

import java.util.Arrays;

/**
 * Finds properties by name in row after row, which is where a scan spends its time. It walks each row at most once, and
 * only as far as it must; and since rows are mostly alike, it first tries the place where a name was last found.
 * Not thread-safe.
 */
public final class PropertyFinder {
    private final PropertyCursor cursor = new PropertyCursor();

    /** Where each property walked so far starts, and then where the last of them ends. */
    private int[] starts = new int[16];

    private int walked;
    private int length;

    /** A name to look for. */
    public static final class Wanted {
        private final byte[] name;
        private int lastPlace;

        public Wanted(String name) {
            this.name = SortableText.encode(name);
        }
    }

    /** Moves on to the {@link PropertyList} in the first {@code newLength} bytes of {@code array}. */
    public void reset(byte[] array, int newLength) {
        cursor.reset(array, newLength);
        length = newLength;
        walked = 0;
    }

    /** Puts {@code found} on the property, if the row has it. */
    public boolean find(Wanted wanted, PropertyCursor found) {
        if (!(reaches(wanted.lastPlace) && cursor.isNamedAt(starts[wanted.lastPlace], wanted.name))
                && !search(wanted)) {
            return false;
        }
        found.reset(cursor.array(), length).moveTo(starts[wanted.lastPlace]);
        return true;
    }

    private boolean search(Wanted wanted) {
        for (int place = 0; reaches(place); place++) {
            if (cursor.isNamedAt(starts[place], wanted.name)) {
                wanted.lastPlace = place;
                return true;
            }
        }
        return false;
    }

    /** Whether the row has a property at this place, whose start is then known. */
    private boolean reaches(int place) {
        if (place >= starts.length) {
            starts = Arrays.copyOf(starts, 2 * place);
        }
        int at = starts[walked];
        while (walked < place && at < length) {
            at = cursor.endAt(at);
            starts[++walked] = at;
        }
        return walked >= place && starts[place] < length;
    }
}
