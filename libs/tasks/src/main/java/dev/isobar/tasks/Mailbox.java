package dev.isobar.tasks;

import dev.isobar.core.message.TaskMail;
import dev.isobar.core.message.TaskMail.Kind;
import dev.isobar.core.model.BadInput;
import dev.isobar.core.model.Job;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One task's end of its mail, which moves with it. Between any two tasks letters arrive once and in
 * order, though the way between them may lose or repeat any: a sender numbers its letters and keeps
 * them until it has a receipt, and a receiver takes only the next number.
 *
 * <p>Not thread-safe. It sends nothing itself, but returns what is to be posted.
 */
final class Mailbox implements Serializable {
  static final int MAX_LETTER_CHARS = 16_384;
  static final int MAX_PEERS = 1000;

  /** What the inbox and the outbox may each hold, in characters. */
  static final int CAPACITY = 65_536;

  /** Counted with each letter, so that empty ones are bounded too. */
  static final int ENVELOPE = 256;

  /** The number of a letter that only asks whether its receiver still exists. */
  private static final long PROBE = 0;

  private static final long serialVersionUID = 1;

  private final String jobId;
  private final boolean restarted;
  private final Map<String, Peer> peers = new LinkedHashMap<>();
  private final ArrayDeque<Letter> inbox = new ArrayDeque<>();
  private int inboxLoad;
  private int outboxLoad;
  private @Nullable String awaited;
  private boolean finishing;

  /** A task that is {@code restarted} has lost the mailbox of an earlier attempt. */
  Mailbox(String jobId, boolean restarted) {
    this.jobId = jobId;
    this.restarted = restarted;
  }

  /** Returns the letter to post, or null while the outbox has no room for it. */
  @Nullable TaskMail send(String to, String text) {
    if (text.length() > MAX_LETTER_CHARS) {
      throw new BadInput(
          "a letter has " + text.length() + " characters; the limit is " + MAX_LETTER_CHARS);
    }
    Peer peer = peer(to);
    if (peer.ended) {
      throw new BadInput("it sent a letter to job " + to + ", which has ended");
    }
    if (outboxLoad + load(text) > CAPACITY) {
      return null;
    }
    outboxLoad += load(text);
    peer.unacknowledged.addLast(text);
    return letter(to, peer.acknowledged + peer.unacknowledged.size(), text);
  }

  /** The oldest letter from this job, or from any if that is null. Null if none has come yet. */
  @Nullable Letter take(@Nullable String from) {
    requireFirstAttempt();
    boolean ended = from != null && peer(from).ended;
    awaited = null;
    for (Iterator<Letter> letters = inbox.iterator(); letters.hasNext(); ) {
      Letter letter = letters.next();
      if (from == null || from.equals(letter.from())) {
        letters.remove();
        inboxLoad -= load(letter.text());
        return letter;
      }
    }
    if (ended) {
      throw new BadInput("it waited for a letter from job " + from + ", which has ended");
    }
    awaited = from;
    return null;
  }

  /** Notes that the task has returned, and says whether no letter of its is still on the way. */
  boolean finish() {
    finishing = true;
    return outboxLoad == 0;
  }

  /** Takes what has come for this task, and returns the answer to post, if any. */
  @Nullable TaskMail accept(TaskMail mail) {
    if (mail.kind() == Kind.LETTER) {
      long received = mail.sequence() == PROBE ? 0 : admit(mail);
      return new TaskMail(Kind.RECEIPT, jobId, mail.from(), received, "");
    }
    Peer peer = peers.get(mail.from());
    if (peer != null && mail.kind() == Kind.RECEIPT) {
      peer.heardFrom = true;
      forget(peer, mail.sequence());
    } else if (peer != null && (peer.heardFrom || finishing)) {
      // A job that was never heard from may only be late, and is waited for while the task runs.
      peer.ended = true;
      forget(peer, Long.MAX_VALUE);
    }
    return null;
  }

  /** The messages to send again, since they have had no answer. */
  List<TaskMail> repeats() {
    List<TaskMail> repeats = new ArrayList<>();
    peers.forEach(
        (id, peer) -> {
          long sequence = peer.acknowledged;
          for (String text : peer.unacknowledged) {
            repeats.add(letter(id, ++sequence, text));
          }
        });
    if (awaited != null) {
      repeats.add(letter(awaited, PROBE, ""));
    }
    return repeats;
  }

  /** Returns how many of its sender's letters have now arrived. */
  private long admit(TaskMail letter) {
    Peer peer = peer(letter.from());
    peer.heardFrom = true;
    if (letter.sequence() != peer.received + 1) {
      return peer.received;
    }
    // A full inbox lets in the one letter that the task waits for, or it would wait for ever.
    if (letter.from().equals(awaited)) {
      awaited = null;
    } else if (!finishing && inboxLoad + load(letter.text()) > CAPACITY) {
      return peer.received;
    }
    // Nobody will read it now, but two tasks that finish must not wait for each other.
    if (!finishing) {
      inbox.addLast(new Letter(letter.from(), letter.text()));
      inboxLoad += load(letter.text());
    }
    return ++peer.received;
  }

  private void forget(Peer peer, long upTo) {
    while (peer.acknowledged < upTo && !peer.unacknowledged.isEmpty()) {
      outboxLoad -= load(peer.unacknowledged.removeFirst());
      peer.acknowledged++;
    }
  }

  private Peer peer(String id) {
    requireFirstAttempt();
    if (id.isEmpty() || id.length() > Job.MAX_TEXT_LENGTH) {
      throw new BadInput("a job's id has 1 to " + Job.MAX_TEXT_LENGTH + " characters");
    }
    if (peers.size() == MAX_PEERS && !peers.containsKey(id)) {
      throw new BadInput("it exchanged letters with more than " + MAX_PEERS + " jobs");
    }
    return peers.computeIfAbsent(id, unused -> new Peer());
  }

  private void requireFirstAttempt() {
    if (restarted) {
      throw new BadInput(
          "it was started again after a crash, which may have lost letters to it and from it");
    }
  }

  private TaskMail letter(String to, long sequence, String text) {
    return new TaskMail(Kind.LETTER, jobId, to, sequence, text);
  }

  private static int load(String text) {
    return ENVELOPE + text.length();
  }

  private static final class Peer implements Serializable {
    private static final long serialVersionUID = 1;

    final ArrayDeque<String> unacknowledged = new ArrayDeque<>(1);
    long acknowledged;
    long received;
    boolean heardFrom;
    boolean ended;
  }
}
