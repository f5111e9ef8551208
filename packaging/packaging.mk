# Installing, and the three things that a release consists of. They are written to $(BUILD).

VERSION := $(shell sed -n 's/.*RTSQL_VERSION "\(.*\)"/\1/p' ext/base/version.h)
PREFIX  ?= /usr/local
LIBDIR  ?= $(PREFIX)/lib

MANUAL     = $(PREFIX)/share/man/man1/rtsql.1
COMPLETION = $(PREFIX)/share/bash-completion/completions/rtsql
DOCS       = $(PREFIX)/share/doc/rtsql
SHIPPED    = .ci .clang-format .clang-tidy .gitattributes .gitignore CHANGELOG.md LICENSE Makefile README.md \
             dashboard docs ext import packaging pyproject.toml report schema scripts tests

.PHONY: install uninstall dist deb windows test-windows

$(BUILD)/rtsql.1: $(BUILD)/rtsql packaging/man.sh
	@packaging/man.sh $< >$@

install: all $(BUILD)/rtsql.1
	install -D -m 755 $(BUILD)/rtsql "$(DESTDIR)$(PREFIX)/bin/rtsql"
	install -D -m 644 $(BUILD)/librtsql.so "$(DESTDIR)$(LIBDIR)/librtsql.so"
	install -D -m 644 $(BUILD)/rtsql.1 "$(DESTDIR)$(MANUAL)"
	install -D -m 644 packaging/rtsql.bash "$(DESTDIR)$(COMPLETION)"
	install -D -m 644 -t "$(DESTDIR)$(DOCS)" README.md CHANGELOG.md LICENSE
	install -D -m 644 -t "$(DESTDIR)$(DOCS)/docs" docs/*

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/rtsql" "$(DESTDIR)$(LIBDIR)/librtsql.so" "$(DESTDIR)$(MANUAL)" "$(DESTDIR)$(COMPLETION)"
	rm -rf "$(DESTDIR)$(DOCS)"

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/rtsql-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --exclude=__pycache__ \
	    --transform 's|^|rtsql-$(VERSION)/|' $(SHIPPED)

deb:
	@scripts/require.sh --install build deb
	@rm -rf $(BUILD)/deb
	@$(SUBMAKE) -s install PREFIX=/usr LIBDIR=/usr/lib DESTDIR=$(BUILD)/deb/root
	@packaging/deb.sh $(BUILD)/deb $(VERSION) $(BUILD)

# ---- Windows ----

WINDOWS           = $(BUILD)/windows
WINDOWS_LIBRARIES ?= $(WINDOWS)/libraries
WINDOWS_ZIP       = $(BUILD)/rtsql-$(VERSION)-windows-x64.zip
WINDOWS_OPTIONS   = -isystem $(WINDOWS_LIBRARIES)/include -DZIP_STATIC

$(WINDOWS_LIBRARIES)/ready: packaging/windows/libraries.sh
	@echo "Cross-building SQLite and libzip, which takes a few minutes once"
	@packaging/windows/libraries.sh $(@D)
	@touch $@

# Everything is linked in, as Windows does not look for a DLL's own libraries beside it.
windows:
	@scripts/require.sh --install build windows
	@$(SUBMAKE) $(WINDOWS_LIBRARIES)/ready
	@$(SUBMAKE) all BUILD=$(WINDOWS) SYSTEM=windows CC=x86_64-w64-mingw32-gcc CFLAGS=-O2 \
	    COMMAND=rtsql.exe EXTENSION=rtsql.dll LIBRARY_OPTIONS="$(WINDOWS_OPTIONS)" SHARED=-shared \
	    LDFLAGS="-s -static -L$(WINDOWS_LIBRARIES)/lib -Wl,--stack,8388608" SQLITE_LIBS=-lsqlite3 \
	    EXT_LIBS="-lzip -lz -lgcrypt -lgpg-error -liconv -lws2_32"
	@packaging/windows/zip.sh $(WINDOWS) $(WINDOWS_LIBRARIES) $(WINDOWS_ZIP)

test-windows: windows
	@scripts/require.sh --install test wine
	@$(SUBMAKE) all
	@RTSQL_WINDOWS_ZIP=$(abspath $(WINDOWS_ZIP)) $(if $(CORPUS),RTSQL_CORPUS=$(abspath $(CORPUS))) $(PYTEST) tests/windows
