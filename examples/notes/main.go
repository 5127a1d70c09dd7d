// Notes is a small MCP server for larkgate: it keeps notes as files in one
// folder, over stdio. docs/tools.md walks through it.
package main

import (
	"context"
	"errors"
	"io/fs"
	"log"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type notes struct{ folder *os.Root }

type named struct {
	Name string `json:"name" jsonschema:"the note's file name"`
}

type note struct {
	Name string `json:"name" jsonschema:"the note's file name"`
	Text string `json:"text" jsonschema:"the line to add"`
}

func say(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}

func (n notes) read(_ context.Context, _ *mcp.CallToolRequest, in named) (*mcp.CallToolResult, any, error) {
	text, err := n.folder.ReadFile(in.Name)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil // an empty answer says that nothing was found
	}
	return say(string(text)), nil, err
}

func (n notes) append(_ context.Context, _ *mcp.CallToolRequest, in note) (*mcp.CallToolResult, any, error) {
	file, err := n.folder.OpenFile(in.Name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, nil, err
	}
	_, err = file.WriteString(in.Text + "\n")
	return say("added a line to " + in.Name), nil, errors.Join(err, file.Close())
}

func main() {
	dir := os.Getenv("NOTES_DIR")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		log.Fatalf("set NOTES_DIR to a folder for the notes: %v", err)
	}
	folder, err := os.OpenRoot(dir)
	if err != nil {
		log.Fatal(err)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "notes", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "read_note", Description: "Read a note.", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}, notes{folder}.read)
	mcp.AddTool(server, &mcp.Tool{Name: "append_note", Description: "Add a line to a note."}, notes{folder}.append)
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
