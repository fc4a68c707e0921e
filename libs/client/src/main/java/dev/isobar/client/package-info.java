/** The REST API's records, its client and the workload player. It needs no Spring. */
@NullMarked
package dev.isobar.client;

import org.jspecify.annotations.NullMarked;
