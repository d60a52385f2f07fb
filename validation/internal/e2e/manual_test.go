package e2e

// The tests read the manual with what is in this file, and so follow its own text.

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// pages maps the README and each page of the manual, by path, to its text.
func pages(t testing.TB) map[string]string {
	found := map[string]string{"README.md": readFile(t, repository, "README.md")}
	must(t, fs.WalkDir(os.DirFS(repository), "website/docs", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".markdown") {
			found[path] = readFile(t, repository, path)
		}
		return err
	}))
	return found
}

func codeBlocks(text, language string) []string {
	var blocks []string
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(text, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// blocksUnder returns the code blocks between a guide's heading and its next one.
func blocksUnder(t testing.TB, guide, heading, language string) []string {
	t.Helper()
	_, section, _ := strings.Cut(readFile(t, repository, "website/docs/guides", guide+".html.markdown"), "# "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n##")
	blocks := codeBlocks(section, language)
	if blocks == nil {
		t.Fatalf("%s has no %s block under %q", guide, language, heading)
	}
	return blocks
}

func requiredProviders(t testing.TB) string {
	return blocksUnder(t, "installing", "Installing", "terraform")[0]
}

// portable lets the fixture stand in for terraform_data on the CLIs that lack it.
func (c cli) portable(config string) string {
	if c.hasTerraformData() {
		return config
	}
	return strings.ReplaceAll(config, "terraform_data", "fixture_thing")
}

// onFixture lets the fixture stand in for the cloud provider of a recipe.
var onFixture = strings.NewReplacer(`"aws"`, `"fixture"`, "aws        = aws", "fixture = fixture").Replace

// endingIn moves the dates of a recipe's waivers to so many days from now.
func endingIn(days int, config string) string {
	return regexp.MustCompile(`\d{4}-\d\d-\d\d`).ReplaceAllString(config, time.Now().AddDate(0, 0, days).Format(time.DateOnly))
}

// follow runs the first shell block under a guide's heading.
func (w *workspace) follow(guide, heading string) result {
	w.t.Helper()
	return w.shell(blocksUnder(w.t, guide, heading, "shell")[0])
}

// shell runs a script in which terraform is the workspace's CLI, and answers it yes.
func (w *workspace) shell(script string) result {
	w.t.Helper()
	bin := w.t.TempDir()
	must(w.t, os.Symlink(w.path, filepath.Join(bin, "terraform")))
	must(w.t, os.Symlink(jq, filepath.Join(bin, "jq")))
	cmd := exec.Command("sh", "-ec", script)
	cmd.Stdin = strings.NewReader("yes\n")
	return w.with("PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"), "TF_CLI_ARGS=-no-color").exec(cmd)
}
