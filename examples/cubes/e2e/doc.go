// Package e2e tests cubes as whole processes: across architectures, killed, and in a browser.
// The tests need qemu-aarch64 and Chromium or Chrome on PATH, and so a tag:
//
//	go test -tags e2e ./examples/cubes/e2e
package e2e
