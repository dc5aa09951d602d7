/** What the table service stores and answers, independent of any wire format or storage engine. */
@NullMarked
package io.tablerock.protocol.model;

import org.jspecify.annotations.NullMarked;
