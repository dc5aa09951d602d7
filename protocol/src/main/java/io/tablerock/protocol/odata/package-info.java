/** The REST contract: requests to operations, and outcomes to responses, alone or in a batch. */
@NullMarked
package io.tablerock.protocol.odata;

import org.jspecify.annotations.NullMarked;
