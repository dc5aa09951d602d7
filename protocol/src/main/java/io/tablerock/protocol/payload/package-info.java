/** The bodies of requests and responses: entities and tables in JSON or Atom, and the XML documents. */
@NullMarked
package io.tablerock.protocol.payload;

import org.jspecify.annotations.NullMarked;
