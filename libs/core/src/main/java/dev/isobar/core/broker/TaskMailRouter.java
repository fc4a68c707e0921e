package dev.isobar.core.broker;

import dev.isobar.core.message.Address;
import dev.isobar.core.message.TaskMail;
import dev.isobar.core.runtime.Environment;
import java.util.HashMap;
import java.util.Map;

/** Passes mail between tasks, since only the broker knows where each one runs. */
final class TaskMailRouter {
  private final Environment environment;
  private final Map<String, JobRecord> openById = new HashMap<>();

  TaskMailRouter(Environment environment) {
    this.environment = environment;
  }

  void opened(JobRecord job) {
    if (job.job().options().task() != null) {
      openById.put(job.job().id(), job);
    }
  }

  void ended(JobRecord job) {
    if (job.job().options().task() != null) {
      openById.remove(job.job().id());
    }
  }

  void relay(Address sender, TaskMail mail) {
    JobRecord receiver = openById.get(mail.to());
    if (receiver != null && receiver.holder() == Holder.NODE) {
      environment.send(Address.node(receiver.site()), mail);
    } else if (receiver == null && mail.kind() == TaskMail.Kind.LETTER) {
      environment.send(
          sender, new TaskMail(TaskMail.Kind.NO_SUCH_TASK, mail.to(), mail.from(), 0, ""));
    }
  }
}
