// Package e2e tests cubes as whole processes: across architectures, killed, and in a browser.
// The tests need qemu-aarch64 and chromium on PATH, and so a tag:
//
//	go test -tags e2e ./examples/cubes/e2e
package e2e
