# codekem's C library for hosts, on systems with ELF and GNU binutils. See docs/guides/c.md.
#
#   make
#   make install [PREFIX=/usr/local] [LIBDIR=lib] [INCLUDEDIR=include] [DESTDIR=]

PREFIX ?= /usr/local
LIBDIR ?= lib
INCLUDEDIR ?= include
CARGO ?= cargo
CARGO_TARGET_DIR ?= ../../target
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/^.define CODEKEM_VERSION "\(.*\)"/\1/p' include/codekem.h)
SONAME := libcodekem.so.$(firstword $(subst ., ,$(VERSION)))
SHARED := libcodekem.so.$(VERSION)
SYSTEM_LIBS := -lpthread -ldl

# $(call within,BASE,DIR) is DIR if that is absolute, and otherwise BASE/DIR.
within = $(if $(filter /%,$(firstword $2)),$2,$1/$2)
libdir = $(call within,$(PREFIX),$(LIBDIR))
includedir = $(call within,$(PREFIX),$(INCLUDEDIR))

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

all: $(BUILD)/libcodekem.a $(BUILD)/$(SHARED)

# One object, with only what our functions reach, and only their names global. Rust's runtime then
# cannot clash with that of another library in the same program.
$(BUILD)/codekem.o: $(ARCHIVE) include/codekem.h Makefile
	mkdir -p $(BUILD)
	sed -n 's/^[a-z].*[ *]\(codekem_[a-z_]*\)(.*/\1/p' include/codekem.h > $(BUILD)/symbols
	$(LD) -r --gc-sections --force-group-allocation -o $@ \
	    $$(sed 's/^/--require-defined=/' $(BUILD)/symbols) $(ARCHIVE)
	$(OBJCOPY) --keep-global-symbols=$(BUILD)/symbols -R .llvmbc -R .llvmcmd $@
	$(OBJCOPY) --strip-unneeded $@

$(BUILD)/libcodekem.a: $(BUILD)/codekem.o
	$(AR) rcs $@ $<

$(BUILD)/$(SHARED): $(BUILD)/codekem.o
	$(CC) -shared -Wl,-soname,$(SONAME),--as-needed,-z,defs,-z,relro,-z,now,-z,noexecstack \
	    $(LDFLAGS) -o $@ $< $(SYSTEM_LIBS)

# $(call configure,FILE,DIR) fills in install/FILE.in, and installs it in DIR under the libdir.
configure = sed -e 's|@PREFIX@|$(PREFIX)|' -e 's|@LIBDIR@|$(libdir)|' \
    -e 's|@INCLUDEDIR@|$(includedir)|' -e 's|@VERSION@|$(VERSION)|' -e 's|@SONAME@|$(SONAME)|' \
    -e 's|@PC_LIBDIR@|$(call within,$${prefix},$(LIBDIR))|' \
    -e 's|@PC_INCLUDEDIR@|$(call within,$${prefix},$(INCLUDEDIR))|' \
    -e 's|@SYSTEM_LIBS@|$(SYSTEM_LIBS)|' install/$1.in > '$(DESTDIR)$(libdir)/$2/$1' \
    && chmod 644 '$(DESTDIR)$(libdir)/$2/$1'

install: all
	$(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX must be an absolute path))
	install -d '$(DESTDIR)$(includedir)' '$(DESTDIR)$(libdir)/pkgconfig' \
	    '$(DESTDIR)$(libdir)/cmake/codekem'
	install -m 644 include/codekem.h '$(DESTDIR)$(includedir)'
	install -m 644 $(BUILD)/libcodekem.a '$(DESTDIR)$(libdir)'
	install -m 755 $(BUILD)/$(SHARED) '$(DESTDIR)$(libdir)'
	ln -sf $(SHARED) '$(DESTDIR)$(libdir)/$(SONAME)'
	ln -sf $(SONAME) '$(DESTDIR)$(libdir)/libcodekem.so'
	$(call configure,codekem.pc,pkgconfig)
	$(call configure,codekem-config.cmake,cmake/codekem)
	$(call configure,codekem-config-version.cmake,cmake/codekem)
