/** Measures Tablerock beside its peers. It shares no code with the server, so its checks are independent. */
@NullMarked
package io.tablerock.benchmark;

import org.jspecify.annotations.NullMarked;
