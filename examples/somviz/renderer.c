/* librsvg and GLib abort when memory is refused, even as they load. So under a limit on the address space
 * they run in a child process, whose end is then an error like any other. */
#include "renderer.h"

#include "render.h"
#include "support.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct render_result {
    bool is_drawn;
    char cause[RENDER_CAUSE_BYTES];
} render_result;

static bool is_limited(void) {
    struct rlimit all, data;
    return getrlimit(RLIMIT_AS, &all) == 0 && getrlimit(RLIMIT_DATA, &data) == 0 &&
           (all.rlim_cur != RLIM_INFINITY || data.rlim_cur != RLIM_INFINITY);
}

/* The loader finds the module on the program's own run path. */
static render_fn *load(void) {
    void *module = dlopen(RENDER_MODULE, RTLD_LAZY);
    return module ? (render_fn *)dlsym(module, "somviz_render") : NULL;
}

int32_t check_renderer(const char *path) {
    if (is_limited() || load())
        return SV_OK;
    return FAIL(SV_ERROR_IO, "cannot draw %s, though an .svg needs no module: %s", path, dlerror());
}

static void draw(const sv_buffer *svg, const char *format, FILE *file, render_result *result) {
    render_fn *render = load();
    if (!render)
        snprintf(result->cause, sizeof result->cause, "%s", dlerror());
    result->is_drawn =
        render && render(sv_buffer_data(svg), sv_buffer_size(svg), format, file, result->cause);
}

static _Noreturn void draw_as_child(const sv_buffer *svg, const char *format, int pipe_end,
                                    render_result *result) {
    FILE *file = fdopen(pipe_end, "w");
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, 1); /* or each of Pango's threads reserves 64 MiB */
#endif
    render_result own = {0};
    if (file)
        draw(svg, format, file, &own);
    if (file && fclose(file) == 0)
        *result = own;
    _exit(0);
}

/* The caller finds a failed write on its own stream. */
static void pass_on(int pipe_end, FILE *file) {
    char block[BUFSIZ];
    for (ssize_t size; (size = read(pipe_end, block, sizeof block)) > 0 || (size < 0 && errno == EINTR);)
        fwrite(block, 1, size > 0 ? size : 0, file);
}

/* The child's bytes come through a pipe, and its outcome through memory that both share. */
static void draw_apart(const sv_buffer *svg, const char *format, FILE *file, render_result *result) {
    int ends[2];
    render_result *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return;
    if (pipe(ends) == 0) {
        const pid_t child = fork();
        if (child == 0) {
            close(ends[0]);
            draw_as_child(svg, format, ends[1], shared);
        }
        close(ends[1]);
        pass_on(ends[0], file);
        close(ends[0]);
        while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
            continue;
        *result = *shared;
    }
    munmap(shared, sizeof *shared);
}

int32_t render_picture(const sv_buffer *svg, const char *format, FILE *file, const char *path) {
    render_result result = {0};
    (is_limited() ? draw_apart : draw)(svg, format, file, &result);
    if (result.is_drawn)
        return SV_OK;
    if (!is_limited())
        return FAIL(SV_ERROR_IO, "cannot draw %s: %s", path, result.cause);
    return FAIL(SV_ERROR_MEMORY, "cannot draw %s within the limit on memory, though an .svg needs less: %s",
                path, *result.cause ? result.cause : "out of memory");
}
