/** The logic of importing: rows are checked and sorted, grouped into transactions, written, and accounted for. */
@NullMarked
package io.tablerock.interchange.load;

import org.jspecify.annotations.NullMarked;
