/* A guessing game with a main loop of its own. The graph has the flow, and this file has the rounds.
 *
 *     cc main.c $(pkg-config --cflags --libs loopgraph) -o guess && ./guess */

#include <loopgraph/loopgraph.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Says whether the loop on top is a round, and shows its menu if it is not. */
static bool prompt(lg_Game* game, uint32_t* instance) {
    size_t count;
    const lg_Loop* top = lg_stack(game, &count);
    top += count - 1;
    *instance = top->instance;
    printf("%s\n", top->text);
    const lg_Choice* choices = lg_choices(game, &count);
    for (size_t i = 0; i < count; ++i) printf(choices[i].isEnabled ? "  %s\n" : "  (%s)\n", choices[i].text);
    fflush(stdout);
    return strcmp(top->id, "round") == 0;
}

int main(int argc, char** argv) {
    const lg_Options options = {.saveFolder = "saves", .recordTo = "guess.play"};
    lg_Game* game = lg_open("guess.loops.json", &options);
    if (!game) {
        fprintf(stderr, "%s\n", lg_error());
        return 1;
    }
    const int fixedSecret = argc > 1 ? atoi(argv[1]) : 0;
    int secret = 0;
    srand((unsigned)time(NULL));

    for (;;) {
        lg_advanceBy(game, 0);
        for (const lg_Event* event; (event = lg_poll(game));) {
            if (event->kind == lg_start) secret = fixedSecret ? fixedSecret : 1 + rand() % 20;
            if (*event->text) printf("%s\n", event->text);
        }
        if (!lg_isRunning(game)) break;

        uint32_t instance;
        const bool isRound = prompt(game, &instance);
        char line[100];
        if (!fgets(line, sizeof line, stdin)) break;
        line[strcspn(line, "\r\n")] = 0;
        const int guess = atoi(line);
        if (isRound) {
            lg_raise(game, instance, guess == secret ? "found" : (guess < secret ? "low" : "high"));
        } else {
            lg_command(game, line);
        }
    }
    lg_close(game);
    return 0;
}
