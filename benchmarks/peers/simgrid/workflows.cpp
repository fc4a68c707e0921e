// Runs a trace of make-workflows. As in Isobar, a task's inputs set out when its last parent ends, and
// it joins its site's queue when they have all arrived. SimGrid times every transfer and execution.
// A site is C one-core hosts and one more for its links, which keeps the solver's problems small.
// Long-lived actors do the work: without actors, each completion scans all running activities.
#include <simgrid/kernel/Timer.hpp>
#include <simgrid/s4u.hpp>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <utility>

namespace sg = simgrid::s4u;

struct Task;
struct Input;
struct Worker { sg::SemaphorePtr wake = sg::Semaphore::create(0); Task* task = nullptr; Input* input = nullptr; };
struct Site { sg::Host* gateway; std::vector<Worker*> idle; std::deque<Task*> queue; };
struct Input { Site* from; double megabytes; };
struct Workflow { double arrival; long first; std::deque<Task> tasks; size_t ended = 0; };
struct Task {
  Workflow* workflow;
  long id;
  double duration;
  Site* site;
  std::vector<Input> inputs;
  std::vector<Task*> children;
  size_t awaited = 0; // parents, and then transfers
};

static std::vector<Site> sites;
static std::vector<Worker*> idle_carriers, to_wake;
static sg::SemaphorePtr all_done;
static FILE *trace, *ends;
static char line[1024];
static long submitted, completed, workflows;
static double makespans;

// Waking yields to other actors, so it comes after the bookkeeping. An actor need not wake itself.
static void wake_workers(Worker* self) {
  bool again = false;
  for (Worker* worker : std::exchange(to_wake, {}))
    if (worker == self) again = true;
    else worker->wake->release();
  if (self && !again) self->wake->acquire();
}

static void assign(std::vector<Worker*>& idle, Task* task, Input* input) {
  Worker* worker = to_wake.emplace_back(idle.back());
  idle.pop_back();
  worker->task = task;
  worker->input = input;
}

static void dispatch(Site& site) {
  for (; !site.queue.empty() && !site.idle.empty(); site.queue.pop_front()) assign(site.idle, site.queue.front(), nullptr);
}

static void enqueue(Task& task) {
  task.site->queue.push_back(&task);
  dispatch(*task.site);
}

static void run_carrier(Worker* self) {
  for (self->wake->acquire();; wake_workers(self)) {
    Task& task = *self->task;
    sg::Comm::sendto(self->input->from->gateway, task.site->gateway, llround(self->input->megabytes * 1e6));
    idle_carriers.push_back(self);
    if (--task.awaited == 0) enqueue(task);
  }
}

static void fetch(Task& task) {
  for (Input& input : task.inputs)
    if (input.from != task.site) {
      task.awaited++;
      assign(idle_carriers, &task, &input);
    }
  if (task.awaited == 0) enqueue(task);
}

// Making an actor yields too, so it comes before the bookkeeping.
static void reserve_carriers(size_t count) {
  while (idle_carriers.size() < count) {
    auto* worker = new Worker;
    sg::Actor::create("carrier", sites[0].gateway, [worker] { run_carrier(worker); });
    idle_carriers.push_back(worker);
  }
}

static void end(Task& task) {
  double now = sg::Engine::get_clock();
  completed++;
  if (ends) fprintf(ends, "%ld,%.9f\n", task.id, now);
  dispatch(*task.site);
  for (Task* child : task.children)
    if (--child->awaited == 0) fetch(*child);
  Workflow* workflow = task.workflow;
  if (++workflow->ended == workflow->tasks.size()) {
    workflows++;
    makespans += now - workflow->arrival;
    delete workflow;
  }
  if (completed == submitted && feof(trace)) all_done->release();
}

static void run_core(Worker* self) {
  for (self->wake->acquire();; wake_workers(self)) {
    Task& task = *self->task;
    sg::this_actor::execute(task.duration);
    size_t inputs = 0;
    for (Task* child : task.children) inputs += child->inputs.size();
    reserve_carriers(inputs);
    task.site->idle.push_back(self);
    end(task);
  }
}

// Adds the row in `line`, unless it is of the next workflow.
static bool add_task(Workflow& workflow) {
  char* p;
  long id = strtol(line, &p, 10);
  double arrival = strtod(p + 1, &p), duration = strtod(p + 1, &p);
  Site* site = &sites.at(strtol(p + 2, &p, 10));
  long first = strtol(strchr(p, 'w') + 1, &p, 10);
  if (!workflow.tasks.empty() && first != workflow.first) return false;
  workflow.arrival = arrival;
  workflow.first = first;
  submitted++;
  Task& task = workflow.tasks.emplace_back(Task{&workflow, id, duration, site});
  while (isdigit(p[1])) {
    Task& parent = workflow.tasks.at(strtol(p + 1, &p, 10) - first);
    parent.children.push_back(&task);
    task.inputs.push_back({parent.site, strtod(p + 1, &p)});
    task.awaited++;
    if (*p != ' ') break;
  }
  return true;
}

static void read_ahead() {
  if (feof(trace)) return;
  auto* workflow = new Workflow;
  while (add_task(*workflow) && fgets(line, sizeof line, trace)) {}
  simgrid::kernel::timer::Timer::set(workflow->arrival, [workflow] {
    for (Task& task : workflow->tasks)
      if (task.inputs.empty()) enqueue(task);
    wake_workers(nullptr);
    read_ahead();
  });
}

static void build_platform(int cores, double latency) {
  auto* zone = sg::create_full_zone("world");
  int names = 0;
  std::vector<std::pair<sg::Host*, Worker*>> workers;
  for (Site& site : sites) {
    site.gateway = zone->create_host(std::to_string(names++), 1.0)->seal();
    for (int core = 0; core < cores; core++)
      workers.emplace_back(zone->create_host(std::to_string(names++), 1.0)->seal(), site.idle.emplace_back(new Worker));
  }
  for (Site& from : sites)
    for (Site& to : sites)
      if (&from != &to) {
        auto* link = zone->create_link(std::to_string(names++), 125e6)->set_latency(latency)->seal();
        zone->add_route(from.gateway->get_netpoint(), to.gateway->get_netpoint(), nullptr, nullptr, {sg::LinkInRoute(link)}, false);
      }
  zone->seal();
  for (auto [host, worker] : workers) sg::Actor::create("core", host, [worker = worker] { run_core(worker); });
}

int main(int argc, char** argv) {
  xbt_log_control_set("root.thres:critical");
  sg::Engine engine(&argc, argv);
  if (!(trace = fopen(argv[1], "r")) || !fgets(line, sizeof line, trace) || !fgets(line, sizeof line, trace))
    return perror(argv[1]), 1;
  if (argc > 5 && !(ends = fopen(argv[5], "w"))) return perror(argv[5]), 1;
  sites.resize(atoi(argv[2]));
  build_platform(atoi(argv[3]), atof(argv[4]));

  all_done = sg::Semaphore::create(0);
  read_ahead();
  sg::Actor::create("report", sites[0].gateway, [] {
    all_done->acquire();
    printf("{\"completed\":%ld,\"meanMakespanSeconds\":%.6f}\n", completed, makespans / workflows);
    fflush(nullptr);
    _Exit(0); // skip tearing the platform down
  });
  engine.run();
  return 1; // only reached on deadlock
}
