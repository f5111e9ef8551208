/* The tokens of SDL, the Gem RTS engine's format. The lexer is inline, as it runs once for every
 * token of every expansion. */
#ifndef RTSQL_FORMATS_SDL_LEXER_H
#define RTSQL_FORMATS_SDL_LEXER_H

#include "base/slice.h"

#include <stdint.h>

/* Those up to SDL_CLOSE are all that is left once instructions are carried out. */
enum sdl_token_kind { SDL_WORD, SDL_STRING, SDL_OPEN, SDL_CLOSE, SDL_LEFT, SDL_RIGHT, SDL_END };

enum sdl_token_flag {
    SDL_DISABLED = 1 << 0,     /* a block opened by "{##" */
    SDL_TYPOGRAPHIC = 1 << 1,  /* a string opened by a curly quote */
    SDL_UNTERMINATED = 1 << 2, /* a string that its line ends */
};

struct sdl_token {
    const char *start; /* of a string, after its quote */
    uint32_t size;
    uint32_t line;
    uint8_t kind, flags;
};

struct sdl_lexer {
    const char *at, *end;
    uint32_t line;
};

enum sdl_byte_class { SDL_IN_WORD, SDL_SPACE, SDL_LINE_FEED, SDL_MARK, SDL_MAYBE_QUOTE };

extern const unsigned char sdl_byte_classes[256];

enum { CURLY_QUOTE_BYTES = 3 };

static inline bool is_curly_quote(const char *at, const char *end) {
    return end - at >= CURLY_QUOTE_BYTES && at[0] == '\xE2' && at[1] == '\x80' &&
           (at[2] == '\x9C' || at[2] == '\x9D');
}

static inline struct slice sdl_text(struct sdl_token token) {
    return (struct slice){token.start, token.size};
}

/* The rarer tokens. */
void sdl_skip_comment(struct sdl_lexer *lexer);
void sdl_lex_marker(struct sdl_lexer *lexer, struct sdl_token *token);
void sdl_lex_string(struct sdl_lexer *lexer, struct sdl_token *token);

static inline __attribute__((always_inline)) struct sdl_token sdl_lex(struct sdl_lexer *lexer) {
    const char *at = lexer->at;
    const char *end = lexer->end;
    uint32_t line = lexer->line;
    unsigned class = SDL_SPACE;
    for (; at < end; at++) {
        class = sdl_byte_classes[(unsigned char)*at];
        if (class == SDL_SPACE)
            continue;
        if (class == SDL_LINE_FEED) {
            line++;
        } else if (*at == ';') {
            lexer->at = at;
            sdl_skip_comment(lexer);
            at = lexer->at - 1;
        } else {
            break;
        }
    }
    struct sdl_token token = {.start = at, .size = 1, .line = line, .kind = SDL_END};
    lexer->line = line;
    lexer->at = at < end ? at + 1 : end;
    if (at == end) {
        token.size = 0;
    } else if (*at == '{') {
        token.kind = SDL_OPEN;
        if (at + 1 < end && at[1] == '#')
            sdl_lex_marker(lexer, &token);
    } else if (*at == '"' || (class == SDL_MAYBE_QUOTE && is_curly_quote(at, end))) {
        sdl_lex_string(lexer, &token);
    } else if (class == SDL_MARK) {
        token.kind = *at == '}' ? SDL_CLOSE : (*at == '(' ? SDL_LEFT : SDL_RIGHT);
    } else {
        for (at++; at < end && ((class = sdl_byte_classes[(unsigned char)*at]) == SDL_IN_WORD ||
                                (class == SDL_MAYBE_QUOTE && !is_curly_quote(at, end)));)
            at++;
        token.kind = SDL_WORD;
        token.size = (uint32_t)(at - token.start);
        lexer->at = at;
    }
    return token;
}

/* Where a token starts in its text, a string's quote included. */
static inline const char *sdl_token_begin(struct sdl_token token) {
    if (token.kind != SDL_STRING)
        return token.start;
    return token.start - (token.flags & SDL_TYPOGRAPHIC ? CURLY_QUOTE_BYTES : 1);
}

#endif
