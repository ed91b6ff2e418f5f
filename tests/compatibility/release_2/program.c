/* Calls every function of the C interface, and prints what it gets. Its arguments are the game's folder and
 * the file of a state that lg_save() gave. */

#include <loopgraph/loopgraph.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(holds) ((holds) ? (void)0 : fail(#holds))

static void fail(const char* what) {
    printf("%s is false: %s\n", what, lg_error());
    exit(1);
}

static void printEvents(lg_Game* game) {
    static const char* const kinds[] = {"start", "end",     "pause", "resume", "say",
                                        "log",   "warning", "over",  "halt"};
    const lg_Event* event = NULL;
    while ((event = lg_poll(game))) {
        printf("%s %s#%u %s [%s] [%s] %g\n", kinds[event->kind], event->loop, (unsigned)event->instance,
               event->params, event->result, event->text, event->fade);
    }
}

static uint32_t printStack(lg_Game* game) {
    size_t count = 0;
    const lg_Loop* loops = lg_stack(game, &count);
    for (size_t i = 0; i < count; ++i)
        printf("on the stack: %s %s %s [%s] %d\n", loops[i].id, loops[i].label, loops[i].params,
               loops[i].text, loops[i].isOverlay);
    return loops[count - 1].instance;
}

static void printOffers(lg_Game* game, const lg_Choice* (*offers)(lg_Game*, size_t*)) {
    size_t count = 0;
    const lg_Choice* choices = offers(game, &count);
    for (size_t i = 0; i < count; ++i)
        printf("offered: %s, as %s, %d\n", choices[i].name, choices[i].text, choices[i].isEnabled);
}

static void measure(const lg_Text* text, lg_Size* size, void* calls) {
    size->width = (double)strlen(text->letters) * text->size / 2;
    size->height = text->size * text->lineHeight;
    ++*(int*)calls;
}

/* The look of a card may change, so only its parts are sought. */
static void lookAtTitle(lg_Game* game) {
    int calls = 0;
    bool hasEntry = false;
    size_t width = 0;
    size_t height = 0;
    CHECK(lg_advanceBy(game, 1));
    const lg_Frame* frame = lg_frame(game, measure, &calls);
    for (size_t i = 0; i < frame->itemCount; ++i) {
        const lg_Item* item = &frame->items[i];
        if (item->kind == lg_itemText && strcmp(item->text.letters, "New game") == 0) hasEntry = true;
        if (item->kind == lg_itemImage && width == 0) CHECK(lg_image(game, item->image, &width, &height));
    }
    CHECK(calls > 0 && hasEntry && frame->voiceCount == 1 && strstr(frame->voices[0].path, "tick.wav"));
    printf("screen %g by %g, image %zu by %zu, music %g %d\n", frame->screen.width, frame->screen.height,
           width, height, frame->voices[0].volume, frame->voices[0].repeats);
}

static void playInCamp(lg_Game* game) {
    CHECK(lg_press(game, "PadStart") && lg_release(game, "PadStart") && lg_step(game));
    printOffers(game, lg_choices);
    CHECK(lg_choose(game, "Rest") && lg_step(game) && lg_step(game));
    printOffers(game, lg_signals);
    CHECK(lg_moveMouse(game, 3, 4) && lg_moveAxis(game, "right_trigger", 1) && lg_scroll(game, -1));
    CHECK(lg_command(game, "look") && lg_step(game));
    CHECK(lg_setNumber(game, "logs", 99) && lg_raise(game, printStack(game), "sleep") && lg_step(game));
    CHECK(lg_choose(game, "Rest") && lg_step(game) && lg_type(game, "Bo") && lg_step(game));
    printEvents(game);
}

static void restoreState(lg_Game* game, const char* path) {
    char bytes[4096];
    int32_t gold = 0;
    bool isLit = false;
    FILE* file = fopen(path, "rb");
    CHECK(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    CHECK(!lg_restore(game, bytes, size - 2) && *lg_error());
    CHECK(lg_restore(game, bytes, size));
    printStack(game);
    CHECK(lg_getNumber(game, "gold", &gold) && lg_getBool(game, "lit", &isLit));
    printf("gold %d, lit %d, hero %s\n", (int)gold, isLit, lg_getText(game, "hero"));
    const void* again = lg_save(game, &size);
    CHECK(again && lg_restore(game, again, size));
    /* The state has a raised signal, a checkpoint, and the generator of `chance`. */
    CHECK(lg_step(game) && lg_signal(game, "leave") && lg_step(game));
    for (int dig = 0; dig < 8; ++dig) CHECK(lg_signal(game, "dig") && lg_step(game));
    CHECK(lg_getNumber(game, "gold", &gold));
    printf("gold %d\n", (int)gold);
}

static void playFromMemory(void) {
    static const char text[] =
        "{\"format\": \"loopgraph\", \"version\": 2, \"start\": \"a\", \"variables\": ["
        "{\"name\": \"done\", \"initial\": false, \"scripted\": true},"
        "{\"name\": \"who\", \"initial\": \"\", \"scripted\": true}], \"loops\": [{\"id\": \"a\","
        "\"transitions\": [{\"if\": \"done\", \"say\": \"Bye, {who}.\", \"do\": \"quit\"}]}]}";
    double due = 0;
    lg_Game* game = lg_openMemory(text, sizeof text - 1, NULL, NULL);
    CHECK(game && lg_advanceTo(game, 0, &due) && due > 0);
    CHECK(lg_setText(game, "who", "Zoë") && lg_setBool(game, "done", true) && !lg_setNumber(game, "who", 1));
    CHECK(lg_advanceTo(game, 0.1, NULL) && !lg_isRunning(game));
    printEvents(game);
    lg_close(game);
}

int main(int count, char** arguments) {
    const lg_Options options = {.seed = 7, .saveFolder = NULL, .recordTo = NULL, .noScripts = false};
    CHECK(count == 3 && *lg_version());
    lg_Game* game = lg_open(arguments[1], &options);
    CHECK(game && lg_isRunning(game));
    playInCamp(game);
    restoreState(game, arguments[2]);
    CHECK(lg_quit(game));
    printEvents(game);
    lg_close(game);

    game = lg_open(arguments[1], NULL);
    CHECK(game);
    lookAtTitle(game);
    lg_close(game);
    playFromMemory();
    return 0;
}
