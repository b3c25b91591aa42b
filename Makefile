# Go alone builds the engine: "go build ./cmd/kelso". This file is for the
# CheckerBoard plug-in and what a release holds; CONTRIBUTING.md describes it.

DIST    ?= dist
MINGW   ?= x86_64-w64-mingw32-gcc
TARGETS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
CFLAGS  ?= -O2
HATCHLING ?= $(shell command -v hatchling || echo "$$(.ci/tools)/hatchling")

version := $(shell sed -n 's/^const Number = "\(.*\)"/\1/p' internal/system/version/version.go)
c_flags := -std=c11 -shared -s -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror $(CFLAGS)
c_files := protocol/plugin/plugin.c protocol/plugin/system.h
go_build := CGO_ENABLED=0 go build -trimpath -ldflags=-s
archives := $(foreach target,$(TARGETS),kelso-$(version)-$(target).$(if $(filter windows-%,$(target)),zip,tar.gz))
wheels := kelso-$(version)-py3-*.whl
npm_package := kelso-$(version).tgz
# In a rule whose stem is OS-ARCH.
platform = GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*))

.PHONY: plugin dist wheels npm version clean always
.DELETE_ON_ERROR:

plugin: $(DIST)/kelso $(DIST)/kelso.so

dist: $(addprefix $(DIST)/,$(archives)) wheels npm
	cd $(DIST) && sha256sum $(archives) $(wheels) $(npm_package) >SHA256SUMS

wheels: $(addprefix wheel-,$(TARGETS))

wheel-%: always
	cd bindings/python && $(platform) $(HATCHLING) build --target wheel --directory $(abspath $(DIST))

npm:
	@mkdir -p $(DIST)
	go run ./bindings/js/pack $(DIST)/$(npm_package)

version:
	@echo $(version)

clean:
	rm -f $(addprefix $(DIST)/,kelso kelso.so kelso.dll SHA256SUMS $(archives) $(wheels) $(npm_package))

# Go knows best what is out of date.
$(DIST)/kelso: always
	$(go_build) -o $@ ./cmd/kelso

# nodelete keeps the library loaded, and so its child in reach, after dlclose.
$(DIST)/kelso.so: $(c_files) protocol/plugin/system_linux.c
	@mkdir -p $(DIST)
	$(CC) $(c_flags) -fPIC -fvisibility=hidden -pthread -Wl,-z,nodelete -o $@ $(filter %.c,$^) -ldl

$(DIST)/kelso.dll: $(c_files) protocol/plugin/system_windows.c
	@mkdir -p $(DIST)
	$(MINGW) $(c_flags) -static -Wl,--no-insert-timestamp -o $@ $(filter %.c,$^)

# stage fills the folder that an archive will hold. The stem is OS-ARCH.
folder = kelso-$(version)-$*
define stage
	rm -rf $(DIST)/$(folder) $@
	$(platform) $(go_build) -o $(DIST)/$(folder)/ ./cmd/...
	cp -R $(wildcard LICENSE README.md CHANGELOG.md CONTRIBUTING.md docs) $(filter-out always,$^) $(DIST)/$(folder)
endef

$(DIST)/kelso-$(version)-%.tar.gz: always
	$(stage)
	tar -C $(DIST) --owner=0 --group=0 -czf $@ $(folder)
	rm -r $(DIST)/$(folder)

$(DIST)/kelso-$(version)-%.zip: always
	$(stage)
	cd $(DIST) && zip -qrm $(notdir $@) $(folder)

$(DIST)/kelso-$(version)-windows-amd64.zip: $(DIST)/kelso.dll protocol/plugin/kelso.html
