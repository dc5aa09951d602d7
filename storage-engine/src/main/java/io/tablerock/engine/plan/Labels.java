package io.tablerock.engine.plan;

import java.util.Locale;

/** How reports spell the constants of an enum. */
public final class Labels {
    private Labels() {}

    /** {@code TABLE_SCAN} is {@code table-scan}. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
