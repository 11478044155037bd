#include "base/team.h"

#include "base/machine.h"
#include "base/options.h"
#include "base/pool.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define REPORT_SECONDS 0.1

/* musl's own stacks have only 128 KiB. glibc reserves a heap for each thread that allocates. */
enum { STACK_BYTES = 2 << 20, HEAP_BYTES = 64 << 20 };

typedef struct member {
    sv_team *team;
    pthread_t thread;
} member;

typedef struct task_queue {
    sv_task_fn work, merge;
    void *context;
    int64_t tasks, started, merged, finished;
    int64_t failed_task;
    int32_t status;
} task_queue;

struct sv_team {
    pthread_mutex_t lock; /* guards the queue and `stopping` */
    pthread_cond_t changed;
    task_queue queue;
    bool stopping;
    sv_failure failure;
    atomic_bool cancelled;

    /* Only the caller's thread touches the progress. */
    sv_progress_fn progress;
    void *user;
    const char *stage;
    double from, to, done, next_report;

    int size;
    member members[];
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int32_t sv_team_poll(sv_team *team, int worker) {
    if (worker == 0 && team->progress && !team->cancelled && now() >= team->next_report) {
        team->cancelled =
            team->progress(team->user, team->stage, team->from + team->done * (team->to - team->from)) != 0;
        team->next_report = now() + REPORT_SECONDS;
    }
    return team->cancelled ? SV_FAIL(SV_ERROR_CANCELLED, "cancelled by the progress callback") : SV_OK;
}

void sv_team_stage(sv_team *team, const char *stage, double from, double to) {
    team->stage = stage;
    team->from = from;
    team->to = to;
    team->done = 0;
}

/* With the lock held. The caller's thread wakes now and then, so that progress goes on while it waits. */
static void wait_for_change(sv_team *team, int worker) {
    if (worker > 0 || !team->progress) {
        pthread_cond_wait(&team->changed, &team->lock);
        return;
    }
    const double until = now() + REPORT_SECONDS;
    const struct timespec deadline = {(time_t)until, (long)(1e9 * (until - floor(until)))};
    if (pthread_cond_timedwait(&team->changed, &team->lock, &deadline) != 0) {
        pthread_mutex_unlock(&team->lock);
        sv_team_poll(team, worker);
        pthread_mutex_lock(&team->lock);
    }
}

static bool has_task(const task_queue *current) {
    return current->started < current->tasks && current->status == SV_OK;
}

/* With the lock held, which it drops while the task runs. */
static void run_next_task(sv_team *team, int worker) {
    task_queue *current = &team->queue;
    const int64_t task = current->started++;
    if (worker == 0) /* a stage may have a second run */
        team->done = fmax(team->done, (double)current->finished / (double)current->tasks);
    pthread_mutex_unlock(&team->lock);
    int32_t status = sv_team_poll(team, worker);
    if (status == SV_OK)
        status = current->work(current->context, task, worker);
    pthread_mutex_lock(&team->lock);

    if (current->merge) {
        while (current->merged < task)
            wait_for_change(team, worker);
        if (status == SV_OK && current->status == SV_OK) {
            pthread_mutex_unlock(&team->lock);
            status = current->merge(current->context, task, worker);
            pthread_mutex_lock(&team->lock);
        }
        current->merged++;
    }
    if (status != SV_OK && (current->status == SV_OK || task < current->failed_task)) {
        current->status = status;
        current->failed_task = task;
        team->failure = *sv_last_failure();
    }
    current->finished++;
    pthread_cond_broadcast(&team->changed);
}

static void *serve(void *argument) {
    const member *self = argument;
    sv_team *team = self->team;
    const int worker = (int)(self - team->members);
    sv_reserve_failure();
    pthread_mutex_lock(&team->lock);
    while (!team->stopping) {
        if (has_task(&team->queue))
            run_next_task(team, worker);
        else
            wait_for_change(team, worker);
    }
    pthread_mutex_unlock(&team->lock);
    return NULL;
}

int32_t sv_team_run(sv_team *team, int64_t tasks, sv_task_fn work, sv_task_fn merge, void *context) {
    pthread_mutex_lock(&team->lock);
    team->queue = (task_queue){.work = work, .merge = merge, .context = context, .tasks = tasks};
    if (tasks > 1)
        pthread_cond_broadcast(&team->changed);
    while (has_task(&team->queue))
        run_next_task(team, 0);
    while (team->queue.finished < team->queue.started)
        wait_for_change(team, 0);
    const int32_t status = team->queue.status;
    pthread_mutex_unlock(&team->lock);
    if (status != SV_OK)
        sv_set_failure(&team->failure);
    return status;
}

/* Under a limit on the address space, three quarters of what is left stay free for the job itself. */
static int threads_for(const sv_options *options, double work) {
    if (work < 2 * SV_WORK_PER_THREAD)
        return 1;
    const int64_t asked = sv_option_integer(options, "threads", 0);
    const double useful = fmin(asked ? (double)asked : sv_usable_cores(), work / SV_WORK_PER_THREAD);
    return (int)fmax(1, fmin(useful, 1 + sv_address_room() / 4 / (STACK_BYTES + HEAP_BYTES)));
}

int32_t sv_team_start(const sv_options *options, double work, sv_team **team) {
    sv_reserve_failure();
    const int wanted = threads_for(options, work);
    sv_team *made = NULL;
    SV_TRY(sv_resize(&made, 1, sizeof *made + wanted * sizeof(member)));
    *made = (sv_team){.progress = options ? options->progress : NULL,
                      .user = options ? options->user : NULL,
                      .stage = "working",
                      .to = 1,
                      .size = 1};
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&made->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&made->lock, NULL);

    /* If the system refuses a thread, fewer give the same result. */
    pthread_attr_t stack;
    pthread_attr_init(&stack);
    pthread_attr_setstacksize(&stack, STACK_BYTES);
    for (; made->size < wanted; made->size++) {
        member *next = &made->members[made->size];
        next->team = made;
        if (pthread_create(&next->thread, &stack, serve, next) != 0)
            break;
    }
    pthread_attr_destroy(&stack);
    *team = made;
    return SV_OK;
}

void sv_team_stop(sv_team **team) {
    sv_team *ending = *team;
    if (!ending)
        return;
    pthread_mutex_lock(&ending->lock);
    ending->stopping = true;
    pthread_cond_broadcast(&ending->changed);
    pthread_mutex_unlock(&ending->lock);
    for (int worker = 1; worker < ending->size; worker++)
        pthread_join(ending->members[worker].thread, NULL);
    pthread_cond_destroy(&ending->changed);
    pthread_mutex_destroy(&ending->lock);
    free(ending);
    *team = NULL;
}

int sv_team_size(const sv_team *team) {
    return team->size;
}
