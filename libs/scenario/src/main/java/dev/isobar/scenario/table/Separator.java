package dev.isobar.scenario.table;

/** What stands between the cells of a row, in the order in which they are tried. */
public enum Separator {
  COMMA(',', true),
  SEMICOLON(';', true),
  TAB('\t', true),
  /** Slurm quotes nothing, so a quote in a job's name is only text. */
  PIPE('|', false),
  /** The parser hands over whole lines, which {@link Row} splits. */
  BLANKS('\u0001', false);

  final char mark;
  final boolean quotes;

  Separator(char mark, boolean quotes) {
    this.mark = mark;
    this.quotes = quotes;
  }
}
