# make               build/rtsql and build/librtsql.so
# make demo          import a sample install and query it
# make dashboard     serve the samples, or DB=file, in Datasette: PORT=8001
# make test          all tests that need no game files
# make test-sanitize the same under ASan and UBSan
# make test-clients  the tests that drive other programs, such as a browser
# make test-threads  the import under ThreadSanitizer
# make test-libzip   the tests of sources and limits, built against libzip 1.11
# make test-corpus   check real game files: CORPUS=folder
# make fuzz          run each fuzz target under ASan and UBSan: SECONDS=60
# make bench         time against baselines, on generated input or on CORPUS=folder
# make test-windows  run the Windows build under Wine
# make install       to PREFIX=/usr/local, below any DESTDIR; `make uninstall` undoes it
# make dist          a source tarball; `make deb` a Debian package, and `make windows` a zip
# make lint          formatting and static checks; `make format` fixes the formatting

BUILD  ?= build
CFLAGS ?= -O3 -g -flto=auto
PYTHON ?= /usr/bin/python3
RUFF   ?= ruff
TESTS  ?= tests
JOBS   ?= $(shell nproc 2>/dev/null || echo 2)
CHART_JS ?= /usr/share/javascript/chart.js/chart.min.js
export CC PYTHON CHART_JS

# What a build for another system replaces.
SYSTEM          = posix
COMMAND         = rtsql
EXTENSION       = librtsql.so
SHARED          = -shared -Wl,-z,defs
LIBRARY_OPTIONS = $(shell pkg-config --cflags sqlite3 libxxhash zlib libzip libgcrypt)
EXT_LIBS        = $(shell pkg-config --libs zlib libzip libgcrypt)
SQLITE_LIBS     = $(shell pkg-config --libs sqlite3)

WARNINGS  = -Wall -Wextra -Werror -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla
C_OPTIONS = -std=c11 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 $(WARNINGS) -Iext $(LIBRARY_OPTIONS)
# Inside a program the same sources call SQLite directly, and not through a host.
PROGRAM_OPTIONS = $(C_OPTIONS) -Iimport -DSQLITE_CORE -pthread
PROGRAM_LIBS    = $(SQLITE_LIBS) $(EXT_LIBS) -pthread

EXT_SOURCES    := $(sort $(filter-out ext/base/os_%.c,$(wildcard ext/*/*.c)) ext/base/os_$(SYSTEM).c)
IMPORT_SOURCES := $(sort $(wildcard import/*.c import/*/*.c import/games/*/*.c))
UNIT_SOURCES   := $(sort $(wildcard tests/unit/*.c))
BENCH_SOURCES  := $(sort $(wildcard tests/bench/*.c))
FUZZ_SOURCES   := $(sort $(wildcard tests/fuzz/*.c tests/fuzz/*/*.c))
C_SOURCES      := $(EXT_SOURCES) $(IMPORT_SOURCES) $(UNIT_SOURCES) $(BENCH_SOURCES) $(FUZZ_SOURCES)
HEADERS        := $(wildcard ext/*/*.h import/*.h import/*/*.h import/games/*/*.h tests/*/*.h)
EMBEDDED       := $(sort $(wildcard schema/*.sql schema/*/*.sql dictionaries/*/*.tsv report/*)) docs/diagnostics.md

LIBRARY_OBJECTS := $(EXT_SOURCES:%.c=$(BUILD)/library/%.o)
EXT_OBJECTS     := $(EXT_SOURCES:%.c=$(BUILD)/program/%.o)
IMPORT_OBJECTS  := $(IMPORT_SOURCES:%.c=$(BUILD)/program/%.o) $(BUILD)/program/schema.o
UNIT_TESTS      := $(UNIT_SOURCES:tests/unit/%.c=$(BUILD)/unit/%)
BENCH_PROGRAMS  := $(BENCH_SOURCES:tests/bench/%.c=$(BUILD)/bench/%)

SUBMAKE = $(MAKE) --no-print-directory -j$(JOBS)
PYTEST  = RTSQL_BUILD=$(abspath $(BUILD)) $(TEST_ENVIRONMENT) $(PYTHON) -m pytest -q

.PHONY: all demo dashboard test test-sanitize test-threads test-libzip test-clients test-corpus bench lint format clean build-packages
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/$(COMMAND) $(BUILD)/$(EXTENSION)

# ---- Building ----

build-packages:
	@scripts/require.sh build

$(BUILD)/library/%.o: %.c | build-packages
	@mkdir -p $(@D)
	@echo "  CC  $< (library)"
	@$(CC) $(C_OPTIONS) $(CFLAGS) -fPIC -fvisibility=hidden -MMD -MP -c $< -o $@

$(BUILD)/program/%.o: %.c | build-packages
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(CC) $(PROGRAM_OPTIONS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/program/schema.o: $(EMBEDDED) $(wildcard $(CHART_JS)) scripts/embed.sh import/store/schema.h | build-packages
	@mkdir -p $(@D)
	@scripts/chart.sh "$(CHART_JS)"
	@scripts/embed.sh $(EMBEDDED) "chart.min.js=$(CHART_JS)" >$(@:.o=.c)
	@$(CC) $(PROGRAM_OPTIONS) $(CFLAGS) -c $(@:.o=.c) -o $@

$(BUILD)/$(EXTENSION): $(LIBRARY_OBJECTS)
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $(SHARED) $^ $(EXT_LIBS) -o $@

$(BUILD)/$(COMMAND): $(IMPORT_OBJECTS) $(EXT_OBJECTS)
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(PROGRAM_LIBS) -o $@

$(BUILD)/unit/%: $(BUILD)/program/tests/unit/%.o $(EXT_OBJECTS)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(PROGRAM_LIBS) $(shell pkg-config --libs cmocka) -o $@

$(BUILD)/bench/%: $(BUILD)/program/tests/bench/%.o $(EXT_OBJECTS)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(PROGRAM_LIBS) $(shell pkg-config --libs inih) -o $@

-include $(LIBRARY_OBJECTS:.o=.d) $(C_SOURCES:%.c=$(BUILD)/program/%.d)

clean:
	rm -rf $(BUILD)

# ---- Trying and testing ----

demo:
	@scripts/require.sh --install build
	@$(SUBMAKE) -s all >/dev/null
	@scripts/demo.sh $(BUILD)

dashboard:
	@scripts/require.sh --install build dashboard
	@$(SUBMAKE) -s all >/dev/null
	@dashboard/serve.sh $(BUILD) $(or $(PORT),8001) "$(DB)"

test:
	@scripts/require.sh --install build test
	@$(SUBMAKE) all $(UNIT_TESTS)
	@for program in $(UNIT_TESTS); do $$program || exit 1; done
	@$(PYTEST) $(TESTS) --ignore=tests/clients --ignore=tests/corpus --ignore=tests/windows

# Python and the sqlite3 shell are not built with ASan, so its runtime is loaded ahead of them.
test-sanitize:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitize \
	    CFLAGS="-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all" \
	    TEST_ENVIRONMENT="LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0"

test-clients:
	@scripts/require.sh --install build test clients
	@$(SUBMAKE) all
	@$(PYTEST) tests/clients

# ThreadSanitizer cannot cope with the wide address randomisation of recent kernels.
test-threads:
	@scripts/require.sh --install build test
	@$(SUBMAKE) $(BUILD)/threads/rtsql BUILD=$(BUILD)/threads CFLAGS="-O1 -g -fsanitize=thread"
	@RTSQL_BUILD=$(abspath $(BUILD)/threads) setarch -R $(PYTHON) -m pytest -q tests/reliability/test_threads.py

# Its checks of a zip are stricter than those of Debian 12's libzip 1.7.
test-libzip:
	@scripts/require.sh --install build test
	@lib=$$(scripts/tools.sh libzip) && PKG_CONFIG_PATH=$$lib/pkgconfig \
	    $(MAKE) --no-print-directory test BUILD=$(BUILD)/libzip CFLAGS=-O1 LDFLAGS=-Wl,-rpath,$$lib \
	    TESTS="tests/sources tests/sql/test_game_files.py tests/reliability/test_limits.py"

test-corpus:
	@test -d "$(CORPUS)" || { echo "Name the folder of game files: make $@ CORPUS=..." >&2; exit 2; }
	@scripts/require.sh --install build test
	@$(SUBMAKE) all
	@RTSQL_CORPUS=$(abspath $(CORPUS)) $(PYTEST) tests/corpus

bench:
	@scripts/require.sh --install build bench
	@$(SUBMAKE) all $(BENCH_PROGRAMS)
	@$(PYTHON) tests/bench/run.py --build $(BUILD) $(if $(CORPUS),--corpus $(CORPUS)) $(BENCH_OPTIONS)

include tests/fuzz/fuzz.mk
include packaging/packaging.mk

# ---- Style ----

lint:
	@scripts/require.sh --install build test bench lint
	clang-format --dry-run --Werror $(C_SOURCES) ext/base/os_windows.c $(HEADERS)
	printf '%s\n' $(C_SOURCES) | xargs -P$(JOBS) -I{} clang-tidy --quiet {} -- -fno-caret-diagnostics $(PROGRAM_OPTIONS)
	clang-tidy --quiet ext/base/os_windows.c -- --target=x86_64-w64-mingw32 -idirafter /usr/include $(PROGRAM_OPTIONS)
	shellcheck packaging/*.sh packaging/*.bash packaging/windows/*.sh scripts/*.sh dashboard/*.sh .ci/run
	$(RUFF) check tests dashboard
	$(RUFF) format --check tests dashboard
	mypy
	NODE_PATH=$$(scripts/tools.sh eslint) && export NODE_PATH && $$NODE_PATH/.bin/eslint report && $$NODE_PATH/.bin/tsc

format:
	clang-format -i $(C_SOURCES) ext/base/os_windows.c $(HEADERS)
	$(RUFF) format tests dashboard
