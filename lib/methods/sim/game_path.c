/* A hand that plays, and the camera that watches it. */
#include <math.h>

#include "methods/sim/common.h"
#include "methods/sim/game.h"

enum { FRAME_RATE = 30, MAX_SUBMOVEMENTS = 4 };

typedef struct {
    double x, y;
} Spot;

/* Targets come once a period. The hand goes to each, waits, and may then go back to rest. */
typedef struct {
    double period;  /* seconds */
    double forward; /* how far targets spread forwards, as a share of their spread sideways */
    bool returns;
} Rules;

static const Rules rules_of[] = {
    [GAME_SPHEROIDS] = {10, 0.3, true},
    [GAME_WHAC] = {2, 1, false},
};

typedef struct {
    const GameArm *arm;
    const Rules *rules;
    double outward; /* the sign of x away from the body */
    Spot from, to;
    double start, duration, next_start;
    size_t submovements;
    bool reaching;
    Random random;
} Player;

typedef struct {
    Spot shown;
    double error_size; /* metres; it differs between sessions, as rooms and clothes do */
    size_t lost_frames;
    Random random;
} Camera;

static void begin_movement(Player *player)
{
    Random *random = &player->random;
    const Rules *rules = player->rules;
    player->from = player->to;
    player->start = player->next_start;
    player->reaching = !(rules->returns && player->reaching);

    double reach = player->reaching ? about_median(random, player->arm->reach, 0.2) : 0;
    double sideways = rules->returns ? 0.88 : 2 * random_uniform(random) - 1;
    double forwards = rules->forward * (2 * random_uniform(random) - 1);
    player->to.x = player->outward * reach * sideways + 0.008 * random_normal(random);
    player->to.y = reach * forwards + 0.008 * random_normal(random);

    /* Between targets a hand may stray: into the lap, or to a cup. */
    if (!player->reaching && happens(random, 0.25))
        player->to.y = 1.3 * player->arm->reach * random_normal(random);

    double pieces = MAX_SUBMOVEMENTS * player->arm->impairment * random_uniform(random);
    player->submovements = 1 + (size_t)pieces;
    player->duration = about_median(random, player->arm->duration, 0.15) * (1 + 0.1 * pieces);
    double share = !rules->returns ? 1 : player->reaching ? 0.35 : 0.65;
    double wait = about_median(random, share * rules->period / player->arm->haste, 0.2);
    player->next_start += greater(wait, player->duration);
}

/* Submovements are minimum-jerk, and each begins when the last is two thirds done. */
static Spot hand_at(Player *player, double t)
{
    while (t >= player->next_start)
        begin_movement(player);
    double count = (double)player->submovements, done = 0;
    double phase = (t - player->start) / player->duration * (2 * count + 1) / 3;
    for (size_t k = 0; k < player->submovements; k++)
        done += minimum_jerk(phase - 2 * (double)k / 3) / count;
    return (Spot){player->from.x + done * (player->to.x - player->from.x),
                  player->from.y + done * (player->to.y - player->from.y)};
}

static double jitter(Random *random)
{
    return 0.002 * (random_uniform(random) - 0.5);
}

/* The tracker ignores small changes, and at times loses the hand or takes another thing for it. */
static Spot film(Camera *camera, Spot hand)
{
    const double dead_band = 0.003, losses_a_frame = 2e-4, errors_a_frame = 2e-4;
    Random *random = &camera->random;
    double chance = random_uniform(random);
    if (chance < losses_a_frame)
        camera->lost_frames = 3 + random_below(random, FRAME_RATE);
    if (camera->lost_frames > 0) {
        camera->lost_frames--;
        return (Spot){NAN, NAN};
    }
    if (chance > 1 - errors_a_frame) {
        double x = 0.6 * camera->error_size * random_normal(random);
        return (Spot){hand.x + x, hand.y + camera->error_size * random_normal(random)};
    }
    hand.x += jitter(random);
    hand.y += jitter(random);
    if (square(hand.x - camera->shown.x) + square(hand.y - camera->shown.y) > square(dead_band))
        camera->shown = hand;
    return camera->shown;
}

void game_path(const GameSession *session, GameTask task, Hand hand, size_t count, double *x,
               double *y)
{
    const GameArm *arm = &session->arms[hand];
    Player player = {arm, &rules_of[task], hand == HAND_LEFT ? -1 : 1,
                     .random = random_stream(session->random.state, hand)};
    Camera camera = {.random = random_stream(session->random.state, HANDS + hand)};
    camera.error_size = lesser(about_median(&camera.random, 0.08 + 0.7 * arm->reach, 0.45), 0.5);
    Spot rest = {0.2 * player.outward, 0.3}, seen = {0};

    /* The game logs faster than the camera films, so it repeats each frame. */
    for (size_t i = 0, frames = 0; i < count; i++) {
        if (i * FRAME_RATE >= frames * GAME_RATE)
            seen = film(&camera, hand_at(&player, (double)frames++ / FRAME_RATE));
        bool hidden = session->flaw == FLAW_HAND_HIDDEN && hand == HAND_LEFT && 5 * i > 2 * count;
        x[i] = hidden ? NAN : rest.x + seen.x;
        y[i] = hidden ? NAN : rest.y + seen.y;
    }
}
