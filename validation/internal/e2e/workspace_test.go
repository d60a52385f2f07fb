package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// workspace is a folder in which one CLI runs.
type workspace struct {
	cli
	t   testing.TB
	dir string
	env []string
}

func newWorkspace(t testing.TB, c cli) *workspace {
	return &workspace{cli: c, t: t, dir: t.TempDir()}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(content)
}

// write skips the scenario if the content is beyond the CLI.
func (w *workspace) write(name, content string) {
	w.t.Helper()
	w.needs(w.hasEphemerals() || !strings.Contains(content, `ephemeral "`), "ephemeral resources")
	path := filepath.Join(w.dir, name)
	must(w.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(w.t, os.WriteFile(path, []byte(content), 0o600))
}

// module writes a configuration and, unless it has one, a required_providers block.
func (w *workspace) module(dir, config string) {
	w.t.Helper()
	w.write(filepath.Join(dir, "main.tf"), config)
	if strings.Contains(config, "required_providers") {
		return
	}
	providers := `validation = { source = "terraform.local/local/validation" }` + "\n"
	if strings.Contains(config, "fixture_thing") {
		providers += `fixture = { source = "terraform.local/local/fixture" }` + "\n"
	}
	w.write(filepath.Join(dir, "versions.tf"), "terraform {\nrequired_providers {\n"+providers+"}\n}\n")
}

func (w *workspace) init(config string) {
	w.t.Helper()
	w.module(".", config)
	w.runInit().succeeds()
}

const databaseReplaced = "module.app.fixture_thing.database must be replaced"

// initUpstream puts a configuration in a module that another depends on, and passes
// these variables to it. Any change in that module replaces a database in the other.
func (w *workspace) initUpstream(config string, variables ...string) {
	w.t.Helper()
	w.needs(w.takesModuleDependsOn(), "depends_on for modules")
	w.module("upstream", config)
	w.module("app", `
		data "fixture_thing" "zone" { input = "a" }
		resource "fixture_thing" "database" { input = data.fixture_thing.zone.output }`)
	var declared, passed strings.Builder
	for _, name := range variables {
		fmt.Fprintf(&declared, "variable %q { default = null }\n", name)
		fmt.Fprintf(&passed, "%s = var.%[1]s\n", name)
	}
	w.init(declared.String() + "module \"upstream\" {\nsource = \"./upstream\"\n" + passed.String() + `}
		module "app" {
		  source     = "./app"
		  depends_on = [module.upstream]
		}`)
}

func (w *workspace) runInit() result {
	w.t.Helper()
	if w.takesSource() {
		return w.run("init")
	}
	return w.run("init", "-plugin-dir="+plugins)
}

// mirror makes a plugin folder that has our binary as each ADDRESS@VERSION, and returns the argument for init.
func (w *workspace) mirror(copies ...string) string {
	folder := w.t.TempDir()
	for i, name := range copies {
		source, version, _ := strings.Cut(name, "@")
		must(w.t, link(binary("validation"), folder, mirrorPaths(source, version)...))
		if i == 0 {
			must(w.t, link(binary("validation"), folder, binaryName(source, version)))
		}
	}
	return "-plugin-dir=" + folder
}

// with returns the same workspace with more environment variables.
func (w *workspace) with(env ...string) *workspace {
	other := *w
	other.env = slices.Concat(w.env, env)
	return &other
}

// run takes a command such as "state list". An argument name=value sets a variable.
func (w *workspace) run(command string, args ...string) result {
	w.t.Helper()
	line := append(strings.Fields(command), "-no-color")
	for _, arg := range args {
		if !strings.HasPrefix(arg, "-") && strings.Contains(arg, "=") {
			arg = "-var=" + arg
		}
		line = append(line, arg)
	}
	return w.runLine(line...)
}

// runLine passes its arguments to the CLI as they are.
func (w *workspace) runLine(line ...string) result {
	w.t.Helper()
	return w.exec(exec.Command(w.path, line...))
}

func (w *workspace) prepare(cmd *exec.Cmd) *exec.Cmd {
	cmd.Dir, cmd.Env = w.dir, slices.Concat(os.Environ(), []string{sharedFixture}, w.env)
	return cmd
}

func (w *workspace) exec(cmd *exec.Cmd) result {
	w.t.Helper()
	output, err := w.prepare(cmd).CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		must(w.t, err)
	}
	return result{w: w, line: cmd.Args[1:], process: cmd.ProcessState, output: string(output)}
}

func (w *workspace) plan(args ...string) result {
	w.t.Helper()
	return w.run("plan -input=false -detailed-exitcode", args...)
}

func (w *workspace) apply(args ...string) result {
	w.t.Helper()
	return w.run("apply -input=false -auto-approve", args...)
}

func (w *workspace) destroy(args ...string) result {
	w.t.Helper()
	return w.run("destroy -input=false -auto-approve", args...)
}

// attributes holds what the tests read from an instance in the state.
type attributes struct {
	ID        string
	Input     string
	Details   string
	Triggered *bool
	Codes     []string `json:"triggered_codes"`
}

// state maps addresses such as "data.validation_error.x" to their first instance.
func (w *workspace) state() map[string]attributes {
	w.t.Helper()
	var file struct {
		Resources []struct {
			Mode, Type, Name string
			Instances        []struct{ Attributes attributes }
		}
	}
	must(w.t, json.Unmarshal([]byte(readFile(w.t, w.dir, "terraform.tfstate")), &file))
	state := map[string]attributes{}
	for _, r := range file.Resources {
		address := r.Type + "." + r.Name
		if r.Mode == "data" {
			address = "data." + address
		}
		if len(r.Instances) > 0 {
			state[address] = r.Instances[0].Attributes
		}
	}
	return state
}

func (w *workspace) stateOmits(texts ...string) {
	w.t.Helper()
	state := readFile(w.t, w.dir, "terraform.tfstate")
	for _, text := range texts {
		if strings.Contains(state, text) {
			w.t.Fatalf("the state holds %q:\n%.4000s", text, state)
		}
	}
}

// holds asserts the input of a fixture_thing in the state, or with "" its absence.
func (w *workspace) holds(thing, input string) {
	w.t.Helper()
	if got := w.state()["fixture_thing."+thing].Input; got != input {
		w.t.Fatalf("fixture_thing.%s has the input %q, want %q", thing, got, input)
	}
}

// reference is what the address of a block in this mode starts with.
func reference(mode string) string {
	if mode == "resource" {
		return ""
	}
	return mode + "."
}
