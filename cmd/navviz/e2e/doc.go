// Package e2e tests navviz play in a browser. The tests need Chromium or Chrome on PATH, and so a tag:
//
//	go test -tags e2e ./cmd/navviz/e2e
package e2e
