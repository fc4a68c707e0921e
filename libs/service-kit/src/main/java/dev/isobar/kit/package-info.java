/** What makes a state machine a Spring Boot application. */
@NullMarked
package dev.isobar.kit;

import org.jspecify.annotations.NullMarked;
