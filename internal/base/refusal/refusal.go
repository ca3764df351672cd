// Package refusal words errors as "package: reason: details".
package refusal

import "fmt"

// By returns a package's maker of errors, which wrap their reason and any %w among the details.
func By(pkg string) func(reason error, format string, details ...any) error {
	return func(reason error, format string, details ...any) error {
		return fmt.Errorf("%s: %w: %w", pkg, reason, fmt.Errorf(format, details...))
	}
}
