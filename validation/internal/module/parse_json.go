package module

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
)

var labelsOf = map[string][]string{
	"resource": {"type", "name"}, "data": {"type", "name"}, "ephemeral": {"type", "name"}, "action": {"type", "name"},
	"check": {"name"}, "module": {"name"}, "variable": {"name"}, "output": {"name"}, "provider": {"name"},
	"dynamic": {"name"},
}

// kindsWithin is needed since in JSON only a schema tells a block from an argument. The rest is read as arguments.
func kindsWithin(b *block) []string {
	switch {
	case b.kind == "check":
		return []string{"data"}
	case b.kind == "dynamic":
		return []string{"content"}
	case b.kind == "module":
		return []string{"_"}
	case b.isValidator():
		return []string{"error", "warning", "dynamic", "lifecycle", "_"}
	}
	return nil
}

// isTemplate is false for the arguments whose JSON strings the CLIs take as they are.
func isTemplate(b *block, name string) bool {
	isLiteral := name == "description" || name == "default" || name == "deprecated"
	return !isLiteral || b.kind != "variable" && b.kind != "output"
}

type jsonParser struct {
	source []byte
	diags  hcl.Diagnostics
}

func parseJSON(name string, content []byte) ([]*block, hcl.Diagnostics) {
	file, diags := json.Parse(content, name)
	if diags.HasErrors() {
		return nil, diags
	}
	p := &jsonParser{source: content}
	blocks, _ := p.blocks(file.Body, append(slices.Sorted(maps.Keys(labelsOf)), "locals"))
	return blocks, p.diags
}

// blocks also returns what is left of the body.
func (p *jsonParser) blocks(body hcl.Body, kinds []string) (blocks []*block, rest hcl.Body) {
	var schema hcl.BodySchema
	for _, kind := range kinds {
		schema.Blocks = append(schema.Blocks, hcl.BlockHeaderSchema{Type: kind, LabelNames: labelsOf[kind]})
	}
	content, rest, diags := body.PartialContent(&schema)
	p.diags = append(p.diags, diags...)
	for _, found := range content.Blocks {
		blocks = append(blocks, p.block(found, kinds))
	}
	return blocks, rest
}

func (p *jsonParser) block(found *hcl.Block, kinds []string) *block {
	b := &block{kind: found.Type, labels: found.Labels, place: placeOf(found.DefRange), arguments: map[string]argument{}}
	if b.kind != "_" {
		kinds = kindsWithin(b)
	}
	var rest hcl.Body
	b.blocks, rest = p.blocks(found.Body, kinds)
	// Its only complaint that is new here is about a repeated name, which is how JSON may repeat a block.
	attributes, _ := rest.JustAttributes()
	inOrder := slices.SortedFunc(maps.Values(attributes), func(a, b *hcl.Attribute) int {
		return a.Range.Start.Byte - b.Range.Start.Byte
	})
	for _, attribute := range inOrder {
		if isTemplate(b, attribute.Name) {
			b.arguments[attribute.Name] = p.argument(attribute.Expr)
		}
	}
	if len(inOrder) > 0 && len(b.labels) == 0 {
		// The blocks of an array all have the array's range.
		b.place = placeOf(inOrder[0].NameRange)
	}
	return b.unescape()
}

func (p *jsonParser) argument(value hcl.Expression) argument {
	r := value.Range()
	a := argument{place: placeOf(r)}
	switch p.source[r.Start.Byte] {
	case '[':
		a.expr = p.array(value)
	case '{':
		a.expr = p.object(value)
	case '"':
		var diags hcl.Diagnostics
		a.source = []byte(literal(value).AsString())
		a.expr, diags = hclsyntax.ParseTemplate(a.source, r.Filename, hcl.Pos{Line: r.Start.Line, Column: 1})
		p.diags = append(p.diags, diags...)
	default:
		a.expr = &hclsyntax.LiteralValueExpr{Val: literal(value)}
	}
	return a
}

// literal returns a JSON string, number, boolean or null as it stands, which cannot fail.
func literal(value hcl.Expression) cty.Value {
	v, _ := value.Value(nil)
	return v
}

func (p *jsonParser) array(value hcl.Expression) hclsyntax.Expression {
	elements, _ := hcl.ExprList(value) // It is an array.
	tuple := &hclsyntax.TupleConsExpr{}
	for _, element := range elements {
		tuple.Exprs = append(tuple.Exprs, p.argument(element).expr)
	}
	return tuple
}

func (p *jsonParser) object(value hcl.Expression) hclsyntax.Expression {
	pairs, _ := hcl.ExprMap(value) // It is an object.
	object := &hclsyntax.ObjectConsExpr{}
	for _, pair := range pairs {
		if isComment := literal(pair.Key).AsString() == "//"; !isComment {
			item := hclsyntax.ObjectConsItem{KeyExpr: p.argument(pair.Key).expr, ValueExpr: p.argument(pair.Value).expr}
			object.Items = append(object.Items, item)
		}
	}
	return object
}
