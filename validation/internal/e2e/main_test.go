// Package e2e runs the built provider through real CLIs and reads what they print.
// VALIDATION_TEST_CLIS names the CLIs, one path on a line.
package e2e

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
)

const (
	repository = "../../.."
	address    = "terraform.local/local/validation"
)

var (
	// release is VERSION in the makefile.
	release string
	// plugins is both a filesystem mirror and, for Terraform 0.12, a plugin folder.
	plugins string
	// sharedFixture is the variable that attaches a CLI to the running fixture.
	sharedFixture string
)

// Most of a short run goes on making keys for the socket between CLI and provider, on
// the checksum of the provider's binary, and on the CLI's garbage and idle threads.
// The benchmarks, the demo and test-install run the CLIs as users do.
var quick = flag.Bool("quick", true, "spare the CLIs the work that no scenario is about")

var seeds = flag.Int("seeds", 2, "the number of random inputs of each kind that real plans judge")

var newestDone = flag.Bool("newest-done", false, "another run has had a newer CLI, so the ends are only the oldest")

func TestMain(m *testing.M) {
	flag.Parse()
	scratch, err := os.MkdirTemp("", "validation-e2e")
	if err == nil {
		err = setUp(scratch)
	}
	status := 1
	if err == nil {
		// Starting a provider is most of the cost of a run, so all runs share one fixture.
		ctx, stop := context.WithCancel(context.Background())
		fixture := exec.CommandContext(ctx, binary("fixture"), "-debug")
		if sharedFixture, err = attachTo(fixture); err == nil {
			if status = m.Run(); status == 0 {
				err = untestedSnippets()
			}
		}
		stop()
		_ = fixture.Wait() // It was killed.
	}
	if err := errors.Join(err, os.RemoveAll(scratch)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		status = 1
	}
	os.Exit(status)
}

func setUp(scratch string) error {
	paths, err := cliPaths()
	if err != nil {
		return err
	}
	makefile, err := os.ReadFile(filepath.Join(repository, "GNUmakefile"))
	if err != nil {
		return err
	}
	release = string(regexp.MustCompile(`(?m)^VERSION = (\S+)`).FindSubmatch(makefile)[1])
	plugins = filepath.Join(scratch, "plugins")
	if err := errors.Join(build(address, repository), build("terraform.local/local/fixture", "../fixture"), isolate(scratch)); err != nil {
		return err
	}
	for _, path := range paths {
		output, err := exec.Command(path, "version").Output()
		match := regexp.MustCompile(`(Terraform|OpenTofu) v(\S+)`).FindStringSubmatch(string(output))
		if match == nil {
			return errors.Join(fmt.Errorf("%s does not answer as Terraform or OpenTofu", path), err)
		}
		every = append(every, cli{path: path, tofu: match[1] == "OpenTofu", version: version.Must(version.NewVersion(match[2]))})
	}
	slices.SortFunc(every, func(a, b cli) int { return a.version.Compare(b.version) })
	if ends = every[:1:1]; len(every) > 1 && !*newestDone {
		ends = append(ends, every[len(every)-1])
	}
	return nil
}

// attachTo starts a provider in debug mode, and returns the variable that it says to set.
func attachTo(cmd *exec.Cmd) (string, error) {
	cmd.Env = []string{"TMPDIR=" + plugins, "GOGC=400", "TF_LOG_SDK=off", "TF_LOG_SDK_PROTO=off"} // The socket outlives a killed process.
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	for lines := bufio.NewScanner(stdout); err == nil && lines.Scan(); {
		if line := strings.TrimSpace(lines.Text()); strings.HasPrefix(line, "TF_REATTACH_PROVIDERS=") {
			return strings.ReplaceAll(line, "'", ""), nil
		}
	}
	return "", cmp.Or(err, errors.New("the provider ended without saying how to attach"))
}

func cliPaths() ([]string, error) {
	if named := strings.TrimSpace(os.Getenv("VALIDATION_TEST_CLIS")); named != "" {
		return strings.Split(named, "\n"), nil
	}
	for _, name := range []string{os.Getenv("TF_ACC_TERRAFORM_PATH"), "terraform", "tofu"} {
		if path, err := exec.LookPath(name); err == nil {
			return []string{path}, nil
		}
	}
	return nil, errors.New(`these tests need terraform or tofu on the path; "make test" builds one if there is none`)
}

func binary(provider string) string {
	return filepath.Join(plugins, binaryName(provider, release))
}

const platform = runtime.GOOS + "_" + runtime.GOARCH

// mirrorPaths are the places of a provider's binary in a mirror. Each CLI completes an
// address that has no host with its own registry.
func mirrorPaths(source, version string) []string {
	path := filepath.Join(source, version, platform, binaryName(source, version))
	if strings.Count(source, "/") == 2 {
		return []string{path}
	}
	return []string{filepath.Join("registry.terraform.io", path), filepath.Join("registry.opentofu.org", path)}
}

// binaryName is also where Terraform 0.12 looks in a plugin folder.
func binaryName(source, version string) string {
	return "terraform-provider-" + filepath.Base(source) + "_v" + version
}

// link gives a file more names, below a folder.
func link(file, folder string, paths ...string) (err error) {
	for _, path := range paths {
		target := filepath.Join(folder, path)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o755), os.Link(file, target))
	}
	return err
}

func goBuild(target, source string) error {
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w -X main.version="+release, "-o", target, source)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", source, err, output)
	}
	return nil
}

func build(source, folder string) error {
	file := binary(filepath.Base(source))
	if err := goBuild(file, folder); err != nil {
		return err
	}
	if *quick {
		if err := hideBehindScript(file); err != nil {
			return err
		}
	}
	return link(file, plugins, mirrorPaths(source, release)...)
}

// hideBehindScript leaves a CLI two lines to take the checksum of, in place of a binary.
func hideBehindScript(file string) error {
	moved := filepath.Join(filepath.Dir(plugins), filepath.Base(file))
	if err := os.Rename(file, moved); err != nil {
		return err
	}
	return os.WriteFile(file, fmt.Appendf(nil, "#!/bin/sh\nexec %q \"$@\"\n", moved), 0o700)
}

// isolate keeps every CLI away from the network and from the user's home and settings.
func isolate(scratch string) error {
	errs := []error{os.Unsetenv("TF")} // make passes it on, and the example's scripts would take it for their CLI.
	settings := regexp.MustCompile(`^(TF|TOFU|VALIDATION|XDG)_[^=]*`)
	for _, entry := range os.Environ() {
		if name := settings.FindString(entry); name != "" {
			errs = append(errs, os.Unsetenv(name))
		}
	}
	if *quick {
		errs = append(errs, os.Setenv("TF_DISABLE_PLUGIN_TLS", "1"), os.Setenv("GOGC", "800"), os.Setenv("GOMAXPROCS", "1"))
	}
	config := filepath.Join(scratch, "cli.tfrc")
	mirror := fmt.Sprintf("provider_installation {\n filesystem_mirror {\n path = %q\n }\n}\n", plugins)
	return errors.Join(append(errs,
		os.WriteFile(config, []byte(mirror), 0o600),
		os.Setenv("TF_CLI_CONFIG_FILE", config),
		os.Setenv("HOME", scratch),
		os.Setenv("CHECKPOINT_DISABLE", "1"),
	)...)
}
