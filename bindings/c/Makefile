# codekem's C library for hosts, on macOS or a system with ELF and GNU binutils. See docs/guides/c.md.
#
#   make
#   make install [PREFIX=/usr/local] [LIBDIR=lib] [INCLUDEDIR=include] [DESTDIR=]

PREFIX ?= /usr/local
LIBDIR ?= lib
INCLUDEDIR ?= include
CARGO ?= cargo
CARGO_TARGET_DIR ?= ../../target
CMAKE ?= cmake
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/^.define CODEKEM_VERSION "\(.*\)"/\1/p' include/codekem.h)

.PHONY: all install
.DELETE_ON_ERROR:
all:

# ARCHIVE may name a libcodekem_c.a that Cargo has built for another profile or target.
ifndef ARCHIVE
ARCHIVE := $(CARGO_TARGET_DIR)/release/libcodekem_c.a
# Cargo runs only after a change, so `sudo make install` after `make` does not need it.
$(ARCHIVE): $(shell find ../../Cargo.* ../../crates . -name '*.rs' -o -name 'Cargo.*')
	$(CARGO) build --release --locked --package codekem-c --target-dir $(CARGO_TARGET_DIR)
	touch $@
endif
BUILD ?= $(dir $(ARCHIVE))c

# One object, with only what our functions reach, and only their names global. Rust's runtime then
# cannot clash with that of another library in the same program. Apple's linker does that alone, but
# drops what is unused only from a whole library. CMake's cache goes, since it may be another
# checkout's.
$(BUILD)/codekem.o: $(ARCHIVE) include/codekem.h Makefile
	mkdir -p $(BUILD)
	rm -f $(BUILD)/CMakeCache.txt
	sed -n 's/^[a-z].*[ *]\(codekem_[a-z0-9_]*\)(.*/\1/p' include/codekem.h > $(BUILD)/symbols
ifeq ($(findstring -apple-,$(shell $(CC) -dumpmachine)),)
	$(LD) -r --gc-sections --force-group-allocation -o $@ \
	    $$(sed 's/^/--require-defined=/' $(BUILD)/symbols) $(ARCHIVE)
	$(OBJCOPY) --keep-global-symbols=$(BUILD)/symbols -R .llvmbc -R .llvmcmd $@
	$(OBJCOPY) --strip-unneeded $@
else
# Tables for unwinding find Rust's handler only by a global name. As a weak one, it clashes with none.
	echo _rust_eh_personality > $(BUILD)/weak
	sed 's/^/_/' $(BUILD)/symbols | cat - $(BUILD)/weak > $(BUILD)/exported
	$(CC) -r -nostdlib -Wl,-S,-exported_symbols_list,$(BUILD)/exported -o $@ \
	    -Wl,-force_symbols_weak_list,$(BUILD)/weak $$(sed 's/^/-Wl,-u,/' $(BUILD)/exported) $(ARCHIVE)
endif

all: $(BUILD)/codekem.o
	$(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX must be an absolute path))
	$(CMAKE) -S install -B $(BUILD) -DVERSION=$(VERSION) -DOBJECT='$(abspath $<)' \
	    -DCMAKE_INSTALL_PREFIX='$(PREFIX)' -DLIBDIR='$(LIBDIR)' -DINCLUDEDIR='$(INCLUDEDIR)'
	MAKEFLAGS=--no-print-directory $(CMAKE) --build $(BUILD)

# What root had left in BUILD would stop a later install, or `cargo clean`, without root.
install: all
	umask 022 && DESTDIR='$(DESTDIR)' $(CMAKE) --install $(BUILD)
	rm -r $(BUILD)/install_manifest.txt $(BUILD)/CMakeFiles/Export
