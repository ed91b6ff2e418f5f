-- As much of <loopgraph/loopgraph.h> as this game uses, for LuaJIT's FFI.
local ffi = require("ffi")

ffi.cdef([[
typedef struct lg_Game lg_Game;
typedef struct { uint64_t seed; const char *saveFolder, *recordTo; bool noScripts; } lg_Options;
typedef enum { lg_start, lg_end, lg_pause, lg_resume, lg_say, lg_log, lg_warning, lg_over, lg_halt } lg_EventKind;
typedef struct {
  lg_EventKind kind; uint32_t instance; const char *loop, *params, *result, *text; double fade;
} lg_Event;
typedef struct { const char *id, *params, *label, *text; uint32_t instance; bool isOverlay; } lg_Loop;

const char* lg_error(void);
lg_Game* lg_openMemory(const void* bytes, size_t size, const char* path, const lg_Options* options);
void lg_close(lg_Game* game);
bool lg_advanceBy(lg_Game* game, double seconds);
bool lg_press(lg_Game* game, const char* key);
bool lg_release(lg_Game* game, const char* key);
bool lg_raise(lg_Game* game, uint32_t instance, const char* name);
const lg_Event* lg_poll(lg_Game* game);
const lg_Loop* lg_stack(lg_Game* game, size_t* count);
const char* lg_param(lg_Game* game, const char* params, const char* name);
const void* lg_save(lg_Game* game, size_t* size);
bool lg_restore(lg_Game* game, const void* bytes, size_t size);
]])

return ffi.load("libloopgraph.so.1")
