package e2e

// The tests read the manual with what is in this file, and so follow its own text.

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// text is a page of the manual, or a section of one.
type text string

func guide(t testing.TB, name string) text {
	return text(readFile(t, repository, "website/docs/guides", name+".html.markdown"))
}

// sections maps each heading to the text up to the next one. The start of a page has the heading "".
func (page text) sections() map[string]text {
	found := map[string]text{}
	for i, section := range regexp.MustCompile(`\n##+ `).Split(string(page), -1) {
		heading, body, _ := strings.Cut(section, "\n")
		if i == 0 {
			heading = ""
		}
		found[heading] = text(body)
	}
	return found
}

var codeBlock = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")

func (page text) blocks(language string) (blocks []string) {
	for _, match := range codeBlock.FindAllStringSubmatch(string(page), -1) {
		if match[1] == language {
			blocks = append(blocks, match[2])
		}
	}
	return blocks
}

// snippet returns the first code block in a language under a guide's heading.
func snippet(t testing.TB, name, heading, language string) string {
	t.Helper()
	blocks := guide(t, name).sections()[heading].blocks(language)
	if blocks == nil {
		t.Fatalf("%s has no %s block under %q", name, language, heading)
	}
	taken.Store(blocks[0], true)
	return blocks[0]
}

func requiredProviders(t testing.TB) string {
	return snippet(t, "installing", "Declare the provider", "terraform")
}

// withFixture declares the fixture beside this provider, and lets it stand in for a cloud provider.
var withFixture = strings.NewReplacer(
	"validation = { source", "fixture = { source = \"terraform.local/local/fixture\" }\nvalidation = { source", "aws = aws", "fixture = fixture",
).Replace

// portable lets the fixture stand in for terraform_data on the CLIs that lack it.
func (c cli) portable(config string) string {
	if c.hasTerraformData() || !strings.Contains(config, "terraform_data") {
		return config
	}
	return strings.ReplaceAll(withFixture(config), "terraform_data", "fixture_thing")
}

// endingIn moves the dates of a recipe's waivers to so many days from now.
func endingIn(days int, config string) string {
	return regexp.MustCompile(`\d{4}-\d\d-\d\d`).ReplaceAllString(config, time.Now().UTC().AddDate(0, 0, days).Format(time.DateOnly))
}

// follow runs the first shell block under a guide's heading.
func (w *workspace) follow(name, heading string) result {
	w.t.Helper()
	return w.shell(snippet(w.t, name, heading, "shell"))
}

// shell runs a script in which terraform is the workspace's CLI and our binary is on the path, and answers it yes.
func (w *workspace) shell(script string) result {
	w.t.Helper()
	bin := w.t.TempDir()
	must(w.t, os.Symlink(w.path, filepath.Join(bin, "terraform")))
	must(w.t, os.Symlink(binary("validation"), filepath.Join(bin, "terraform-provider-validation")))
	cmd := exec.Command("sh", "-ec", script)
	cmd.Stdin = strings.NewReader("yes\n")
	if !w.takesSource() {
		w = w.with("TF_CLI_ARGS_init=-plugin-dir=" + plugins)
	}
	return w.with("PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"), "TF_CLI_ARGS=-no-color").exec(cmd)
}

// walkThrough does what a page says. It saves each block that starts with a file's name, and runs
// the commands of each console block. A file that is there already must be as the page shows it.
func (w *workspace) walkThrough(page text) {
	w.t.Helper()
	for _, match := range codeBlock.FindAllStringSubmatch(string(page), -1) {
		first, rest, _ := strings.Cut(match[2], "\n")
		name, isFile := strings.CutPrefix(first, "# ")
		switch existing, err := os.ReadFile(filepath.Join(w.dir, name)); {
		case match[1] == "console":
			for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(match[2], -1)[1:] {
				command, shown, _ := strings.Cut(strings.ReplaceAll(step, "\\\n", ""), "\n")
				w.shell(command).shows(command, shown)
			}
		case !isFile:
			continue
		case err == nil && string(existing) != rest:
			w.t.Fatalf("%s is not as the page shows it", name)
		case match[1] == "terraform":
			w.write(name, match[2])
			w.runInit().succeeds()
		case err != nil:
			w.write(name, match[2])
		}
		taken.Store(match[2], true)
	}
}

// shows holds a command's output against a page, where a line of three dots stands for any lines. The
// output of our own commands must be whole and exact. Of anything else, the page shows a part.
func (r result) shows(command, shown string) {
	r.w.t.Helper()
	varies := regexp.MustCompile(`"(time|directory)":"[^"]*"`)
	r.output, shown = varies.ReplaceAllString(r.output, ""), varies.ReplaceAllString(shown, "")
	fails := regexp.MustCompile(`(?m)^Error: |^WOULD FAIL|^UNTESTED| failed: see`).MatchString(shown)
	parts := regexp.MustCompile(`(?m)^\.\.\.\n`).Split(shown, -1)
	r.prints(parts...).require((r.process.ExitCode() != 0) == fails, "want a failure only if the page shows one")
	if strings.HasPrefix(command, "terraform-provider-validation") {
		for i := range parts {
			parts[i] = regexp.QuoteMeta(parts[i])
		}
		whole := `^` + strings.Join(parts, `((?s:.*)\n)?`) + `$`
		r.require(regexp.MustCompile(whole).MatchString(r.output), "want exactly\n%s", shown)
	}
}
