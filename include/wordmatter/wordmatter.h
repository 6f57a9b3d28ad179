/* wordmatter: your words in a physical simulation. C99 or C++.
 *
 * - Text is UTF-8 and ends in a zero. The library copies what it keeps.
 * - A struct that you fill begins with its own size, and zero in any other member asks for the default. A struct that
 *   the library fills is handed out by pointer. Both kinds may gain members at their ends.
 * - A call that refuses its input leaves the player as it was. No call prints, exits or throws.
 * - A player serves one thread at a time. Different players may be used from different threads at once.
 */
#ifndef WORDMATTER_H
#define WORDMATTER_H

#include <stddef.h>

#if defined(__GNUC__)
#define WORDMATTER_API __attribute__((visibility("default")))
#else
#define WORDMATTER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Errors */

typedef enum wordmatter_status {
    WORDMATTER_OK = 0,
    WORDMATTER_BAD_INPUT = 1,     /* a scene, text, file or value that the command line would refuse too */
    WORDMATTER_BAD_CALL = 2,      /* a null pointer, a wrong struct_size, or the wrong OpenGL ES context */
    WORDMATTER_SHORT_BUFFER = 3,  /* nothing was written */
    WORDMATTER_FAILED = 4,        /* the system let it down: no fonts, no ffmpeg, a graphics driver's error */
    WORDMATTER_OUT_OF_MEMORY = 5, /* after either of these two, the player can only be destroyed */
    WORDMATTER_BUG = 6,
    WORDMATTER_STATUS_FORCE_32_BITS = 0x7fffffff
} wordmatter_status;

/* One line on this thread's last error: where, what, and how to mend it. It lasts until the thread's next error. */
WORDMATTER_API const char* wordmatter_error(void);
/* Such as "bad input". */
WORDMATTER_API const char* wordmatter_status_name(wordmatter_status status);
/* Of the library that is running, such as "0.1.0". */
WORDMATTER_API const char* wordmatter_version(void);

/* The effects. All of this lasts as long as the process. */

typedef enum wordmatter_param_type {
    WORDMATTER_PARAM_FLAG = 0,
    WORDMATTER_PARAM_INTEGER = 1,
    WORDMATTER_PARAM_NUMBER = 2,
    WORDMATTER_PARAM_COLOUR = 3,
    WORDMATTER_PARAM_BOX = 4,
    WORDMATTER_PARAM_TEXT = 5,
    WORDMATTER_PARAM_CHOICE = 6
} wordmatter_param_type;

typedef struct wordmatter_param {
    const char* name;
    const char* doc;
    const char* default_value; /* as wordmatter_set_param takes it */
    const char* unit;          /* "" for none */
    const char* automatic;     /* the word that leaves the value to the effect, or null */
    const char* const* choices;
    size_t choice_count;
    double min, max; /* of an integer or a number */
    int type;        /* a wordmatter_param_type */
} wordmatter_param;

/* A preset, an action, a reading or an event. */
typedef struct wordmatter_item {
    const char* name;
    const char* doc;
    const char* key; /* an action's, such as "n" or "Enter"; otherwise null */
} wordmatter_item;

typedef struct wordmatter_effect {
    const char* name;
    const char* summary;
    const char* font; /* its own */
    const wordmatter_param* const* params;
    size_t param_count;
    const wordmatter_item* const* presets;
    size_t preset_count;
    const wordmatter_item* const* actions;
    size_t action_count;
    const wordmatter_item* const* readings; /* besides time, pointer and passage */
    size_t reading_count;
    const wordmatter_item* const* events; /* besides passage, ended and warning */
    size_t event_count;
    int has_sound;
} wordmatter_effect;

/* Counted from 0; null past the last. */
WORDMATTER_API const wordmatter_effect* wordmatter_effect_at(size_t index);
WORDMATTER_API wordmatter_status wordmatter_find_effect(const char* name, const wordmatter_effect** effect);

/* Players */

typedef struct wordmatter_player wordmatter_player;

/* The value is spelled as on the command line: "2.5", "true", "#ff5a2c". This struct will not grow. */
typedef struct wordmatter_setting {
    const char* name;
    const char* value;
} wordmatter_setting;

typedef enum wordmatter_device {
    WORDMATTER_DEVICE_CPU = 0, /* needs no display, and gives the bytes of `wordmatter render` */
    WORDMATTER_DEVICE_GL = 1   /* your OpenGL ES 3 context, which must be current in every call on the player */
} wordmatter_device;

/* Later wins: the defaults, the preset, the scene, the members from `effect` to `height`, `keys` and `params`. */
typedef struct wordmatter_desc {
    size_t struct_size;     /* sizeof(wordmatter_desc) */
    const char* scene_file; /* a scene to begin from, or... */
    const char* scene_json; /* ...the text of one, whose file names are relative to the working folder */

    const char* effect;
    const char* const* text; /* passages; with none, the effect plays its sample */
    size_t text_count;
    const char* font; /* a family or a file */
    const char* preset;
    const char* background; /* a colour, a picture file or "transparent" */
    int width, height;      /* in pixels; 1920 by 1080 by default */

    const wordmatter_setting* keys; /* any other keys of a scene file, such as duration, seed or image */
    size_t key_count;
    const wordmatter_setting* params;
    size_t param_count;

    int device;              /* a wordmatter_device */
    int threads;             /* for work on the processor, 1 to 256; all cores by default */
    size_t checkpoint_bytes; /* the most memory to spend on seeking quickly; none by default */
} wordmatter_desc;

/* On an error, *player is null. */
WORDMATTER_API wordmatter_status wordmatter_create(const wordmatter_desc* desc, wordmatter_player** player);
/* Takes null too. It refuses only while another context than a gl player's own is current. */
WORDMATTER_API wordmatter_status wordmatter_destroy(wordmatter_player* player);

/* What the next three functions and wordmatter_next_event hand out lasts until the next call on that player. */

typedef struct wordmatter_state {
    const wordmatter_effect* effect;
    double time;       /* in seconds */
    double length;     /* the scene's duration, or else what its performance needs */
    double frame_rate; /* the scene's `fps`. The player itself shows any time that you ask for */
    int width, height;
} wordmatter_state;

WORDMATTER_API wordmatter_status wordmatter_get_state(wordmatter_player* player, const wordmatter_state** state);

/* A number, a list of numbers, text or nothing. */
typedef struct wordmatter_value {
    const double* numbers;
    size_t count;
    const char* text; /* or null */
} wordmatter_value;

/* "time", "pointer", "passage" or one of the effect's own. Readings wait for a GPU, so take few on a gl player. */
WORDMATTER_API wordmatter_status wordmatter_get_reading(wordmatter_player* player, const char* name,
                                                        const wordmatter_value** value);
/* All of them, as one JSON object. */
WORDMATTER_API wordmatter_status wordmatter_get_readings_json(wordmatter_player* player, const char** json);

/* Changes. They play in with the next advance. A draw that comes before any advance or seek shows them at once. */

/* With no passages, the effect plays its sample. Text in place of a scene's `image` begins again from 0. */
WORDMATTER_API wordmatter_status wordmatter_set_text(wordmatter_player* player, const char* const* passages,
                                                     size_t count);
WORDMATTER_API wordmatter_status wordmatter_set_param(wordmatter_player* player, const char* name, const char* value);
WORDMATTER_API wordmatter_status wordmatter_set_param_number(wordmatter_player* player, const char* name, double value);
WORDMATTER_API wordmatter_status wordmatter_set_size(wordmatter_player* player, int width, int height);

/* Live input, for the next advance. x and y run from 0 to 1 from the top left. Autoplay has the pointer until you
 * move it, and again after a pause, unless the scene's `pointer` says otherwise. */

WORDMATTER_API wordmatter_status wordmatter_set_pointer(wordmatter_player* player, double x, double y);
WORDMATTER_API wordmatter_status wordmatter_clear_pointer(wordmatter_player* player);
WORDMATTER_API wordmatter_status wordmatter_click(wordmatter_player* player, double x, double y);
/* One of the effect's actions, by name. */
WORDMATTER_API wordmatter_status wordmatter_press(wordmatter_player* player, const char* action);
/* `strength` is 0 to 1. */
WORDMATTER_API wordmatter_status wordmatter_beat(wordmatter_player* player, double strength);
/* Goes to a passage, counted from 0. */
WORDMATTER_API wordmatter_status wordmatter_cue(wordmatter_player* player, int passage);

/* Time, in seconds from 0 to 86,400 */

/* Plays on, with events and sound. Every second is simulated, so a live loop should cap what it passes. */
WORDMATTER_API wordmatter_status wordmatter_advance(wordmatter_player* player, double seconds);
/* Goes silently to where playing from 0 would arrive with today's text, parameters and size, and no live input. */
WORDMATTER_API wordmatter_status wordmatter_seek(wordmatter_player* player, double seconds);
/* Goes to a still in which that passage is wholly legible. Seek to return to the scene. */
WORDMATTER_API wordmatter_status wordmatter_seek_poster(wordmatter_player* player, int passage);

/* Drawing, which never moves time on */

/* Four bytes a pixel, in this order in memory. */
typedef enum wordmatter_format {
    WORDMATTER_FORMAT_RGBA = 0, /* straight alpha, as in a PNG */
    WORDMATTER_FORMAT_BGRA = 1,
    WORDMATTER_FORMAT_RGBA_PREMULTIPLIED = 2, /* the engine's own, and so the quickest */
    WORDMATTER_FORMAT_BGRA_PREMULTIPLIED = 3  /* Cairo's and Qt's on a little-endian machine */
} wordmatter_format;

/* Your memory, for a picture of the player's size, top row first. Bytes between the rows are left alone. */
typedef struct wordmatter_pixels {
    size_t struct_size; /* sizeof(wordmatter_pixels) */
    void* data;
    size_t bytes;  /* how many there are at `data` */
    size_t stride; /* bytes from one row to the next; 4 * width by default */
    int format;    /* a wordmatter_format */
    int reserved;  /* zero */
} wordmatter_pixels;

WORDMATTER_API wordmatter_status wordmatter_draw(wordmatter_player* player, const wordmatter_pixels* pixels);

/* The picture replaces the bottom left of this framebuffer, premultiplied and the right way up. */
typedef struct wordmatter_framebuffer {
    size_t struct_size; /* sizeof(wordmatter_framebuffer) */
    unsigned name;      /* from glGenFramebuffers; 0 is the window */
    int reserved;       /* zero */
} wordmatter_framebuffer;

/* For a gl player. Like every call on one, it leaves the context's state as it found it, but clears glGetError. */
WORDMATTER_API wordmatter_status wordmatter_draw_gl(wordmatter_player* player,
                                                    const wordmatter_framebuffer* framebuffer);

/* Events and sound */

typedef struct wordmatter_event {
    const char* name; /* "passage", "ended", "warning" or one of the effect's own */
    double time;
    const wordmatter_value* detail; /* such as the passage's number, or the warning's words */
} wordmatter_event;

/* Takes the oldest event, or gives null when none is left. The newest 1,024 are kept. */
WORDMATTER_API wordmatter_status wordmatter_next_event(wordmatter_player* player, const wordmatter_event** event);

#define WORDMATTER_SAMPLE_RATE 48000

/* Takes the effect's sound, in one channel within -1 and 1, from where you left off up to the player's time. *count is
 * how many samples it wrote. An advance first drops what has waited for over a second, and a seek drops all. */
WORDMATTER_API wordmatter_status wordmatter_take_sound(wordmatter_player* player, float* samples, size_t capacity,
                                                       size_t* count);

#ifdef __cplusplus
}
#endif

#endif
