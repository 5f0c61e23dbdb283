# codekem's provider for OpenSSL 3.0 and later. See docs/guides/tls.md.
#
#   make
#   make install [OPENSSL=openssl] [MODULESDIR=] [DESTDIR=]
#   make config  [OPENSSL=openssl] [MODULESDIR=]      prints the lines for openssl.cnf

OPENSSL ?= openssl
CARGO ?= cargo
CARGO_TARGET_DIR ?= ../../target

folder = $(shell '$(OPENSSL)' version $(1) | sed -n 's/^[A-Z]*: "\(.*\)"$$/\1/p')
MODULESDIR ?= $(call folder,-m)
# The openssl of macOS is LibreSSL, which has the same numbers but no providers.
RELEASE = $(shell '$(OPENSSL)' version | sed -n 's/^OpenSSL \([^ ]*\).*/\1/p')

# Before 3.5 there is no word for the default groups, so these are they. From 3.5 on, * sends a key
# share, ? skips a group that is missing, and / makes a server ask for the group that it prefers.
RECOMMENDED = HQCKEM192MLKEM768X25519
CLASSICAL = X25519:P-256:X448:P-521:P-384:ffdhe2048:ffdhe3072:ffdhe4096:ffdhe6144:ffdhe8192
IS_OLD = $(filter 3.0.% 3.1.% 3.2.% 3.3.% 3.4.%,$(RELEASE))
GROUP_LIST = $(if $(IS_OLD),$(RECOMMENDED):$(CLASSICAL),?*$(RECOMMENDED)/DEFAULT)

SUFFIX := $(if $(filter Darwin,$(shell uname -s)),dylib,so)

.PHONY: all install config found
all:

# MODULE may name a library that Cargo has built for another profile or target.
ifndef MODULE
MODULE := $(CARGO_TARGET_DIR)/release/libcodekem_openssl.$(SUFFIX)
# Cargo runs only after a change, so `sudo make install` after `make` does not need it.
$(MODULE): $(shell find ../../Cargo.* ../../crates src Cargo.toml -name '*.rs' -o -name 'Cargo.*')
	$(CARGO) build --release --locked --package codekem-openssl --target-dir $(CARGO_TARGET_DIR)
	touch $@
endif

all: $(MODULE)

found:
	$(if $(filter-out 0.% 1.%,$(RELEASE)),,$(error OPENSSL must name the program of OpenSSL 3.0 or later))
	$(if $(filter /%,$(firstword $(MODULESDIR))),,$(error MODULESDIR must be an absolute path))

# A running server keeps the old file, since the new one takes only its name.
install: found $(MODULE)
	umask 022 && mkdir -p '$(DESTDIR)$(MODULESDIR)'
	install -m 644 '$(MODULE)' '$(DESTDIR)$(MODULESDIR)/.codekem.new'
	mv -f '$(DESTDIR)$(MODULESDIR)/.codekem.new' '$(DESTDIR)$(MODULESDIR)/codekem.$(SUFFIX)'
	@$(MAKE) --silent --no-print-directory config

config: found
	@printf '%s\n' \
	    '' \
	    '# codekem: add these lines to the end of $(call folder,-d)/openssl.cnf' \
	    '[default]' \
	    'openssl_conf = openssl_init' \
	    '[openssl_init]' \
	    'providers = provider_sect' \
	    'ssl_conf = ssl_sect' \
	    '[provider_sect]' \
	    'default = default_sect' \
	    'codekem = codekem_sect' \
	    '[default_sect]' \
	    'activate = 1' \
	    '[codekem_sect]' \
	    'module = "$(MODULESDIR)/codekem.$(SUFFIX)"' \
	    'activate = 1' \
	    '[ssl_sect]' \
	    'system_default = system_default_sect' \
	    '[system_default_sect]' \
	    'Groups = $(GROUP_LIST)'
