/** The way of a request: address, credential, operation, engine, response. */
@NullMarked
package io.tablerock.server.service;

import org.jspecify.annotations.NullMarked;
