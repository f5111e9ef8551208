#include "formats/sdl_lexer.h"

/* To the engine '=' is white space, and files use it for rulers. */
const unsigned char sdl_byte_classes[256] = {
    ['\0'] = SDL_SPACE, [' '] = SDL_SPACE,  ['\t'] = SDL_SPACE,       ['\r'] = SDL_SPACE,
    ['\f'] = SDL_SPACE, ['\v'] = SDL_SPACE, ['='] = SDL_SPACE,        ['\n'] = SDL_LINE_FEED,
    ['{'] = SDL_MARK,   ['}'] = SDL_MARK,   ['('] = SDL_MARK,         [')'] = SDL_MARK,
    ['"'] = SDL_MARK,   [';'] = SDL_MARK,   [0xE2] = SDL_MAYBE_QUOTE,
};

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

void sdl_skip_comment(struct sdl_lexer *lexer) {
    /* In pieces, so that a file with only carriage returns is not searched to its end each time. */
    const size_t piece = 256;
    for (const char *end = NULL; lexer->at < lexer->end && !end;) {
        struct slice ahead = slice_head(slice_between(lexer->at, lexer->end), piece);
        const char *line_feed = slice_find(ahead, '\n');
        end = slice_find(line_feed ? slice_between(ahead.data, line_feed) : ahead, '\r');
        end = end ? end : line_feed;
        lexer->at = end ? end : ahead.data + ahead.size;
    }
}

/* After the brace: a run of '#', then '+' or '-' for a block that the Editor shows folded. */
void sdl_lex_marker(struct sdl_lexer *lexer, struct sdl_token *token) {
    const char *at = lexer->at;
    while (at < lexer->end && *at == '#')
        at++;
    token->flags = at - lexer->at > 1 ? SDL_DISABLED : 0;
    lexer->at = at + (at < lexer->end && (*at == '+' || *at == '-'));
    token->size = (uint32_t)(lexer->at - token->start);
}

void sdl_lex_string(struct sdl_lexer *lexer, struct sdl_token *token) {
    bool is_curly = token->start[0] != '"';
    const char *end = lexer->end;
    const char *at = token->start += is_curly ? CURLY_QUOTE_BYTES : 1;
    while (at < end && *at != '"' && !is_line_end(*at) && !(is_curly && is_curly_quote(at, end)))
        at += *at == '\\' && at + 1 < end && !is_line_end(at[1]) ? 2 : 1;
    bool is_closed = at < end && !is_line_end(*at);
    token->kind = SDL_STRING;
    token->size = (uint32_t)(at - token->start);
    token->flags = (is_curly ? SDL_TYPOGRAPHIC : 0) | (is_closed ? 0 : SDL_UNTERMINATED);
    lexer->at = is_closed ? at + (*at == '"' ? 1 : CURLY_QUOTE_BYTES) : at;
}
