package dev.isobar.study.papers;

/** One paper's experiments. */
interface Paper {
  String name();

  PaperReport reproduce(ExperimentRunner runner);
}
