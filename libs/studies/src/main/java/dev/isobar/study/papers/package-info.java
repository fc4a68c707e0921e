/** The papers' experiments, run as ordinary scenarios and set beside the published figures. */
@NullMarked
package dev.isobar.study.papers;

import org.jspecify.annotations.NullMarked;
