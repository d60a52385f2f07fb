package module

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func parse(name string, content []byte) ([]*block, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	parseSyntax := parseNative
	if strings.HasSuffix(name, ".json") {
		parseSyntax = parseJSON
	}
	blocks, diags := parseSyntax(name, content)
	for _, d := range diags {
		if d.Severity == hcl.DiagError {
			// The first is the cause, and the others mostly follow from it.
			return nil, fmt.Errorf("%s: %s. %s", placeOf(*d.Subject), d.Summary, oneLine(d.Detail))
		}
	}
	return blocks, nil
}

func parseNative(name string, content []byte) ([]*block, hcl.Diagnostics) {
	file, diags := hclsyntax.ParseConfig(content, name, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, diags
	}
	return nativeBlocks(file.Body.(*hclsyntax.Body), content), nil
}

func nativeBlocks(body *hclsyntax.Body, source []byte) (blocks []*block) {
	for _, native := range body.Blocks {
		b := &block{
			kind: native.Type, labels: native.Labels, place: placeOf(native.TypeRange),
			arguments: map[string]argument{}, blocks: nativeBlocks(native.Body, source),
		}
		for name, attribute := range native.Body.Attributes {
			b.arguments[name] = argument{attribute.Expr, placeOf(attribute.NameRange), source}
		}
		blocks = append(blocks, b.unescape())
	}
	return blocks
}
