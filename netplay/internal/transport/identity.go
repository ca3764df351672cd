//go:build !js

package transport

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"math/big"
	"time"

	"github.com/fixnav/fixnav/netplay/internal/protocol"
)

var errImpostor = errors.New("the relay's certificate is not the one in the invitation")

func fingerprintOf(certificate *x509.Certificate) Fingerprint {
	return sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
}

// serverTLS makes a certificate that signs itself. The same seed gives the same fingerprint.
func serverTLS(seed [ed25519.SeedSize]byte) (*tls.Config, Fingerprint, error) {
	key := ed25519.NewKeyFromSeed(seed[:])
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotBefore: time.Now(), NotAfter: time.Now().AddDate(100, 0, 0)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, Fingerprint{}, err
	}
	leaf, err := x509.ParseCertificate(der)
	if err != nil {
		return nil, Fingerprint{}, err
	}
	return &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}},
		NextProtos:   []string{protocol.Name}, MinVersion: tls.VersionTLS13, SessionTicketsDisabled: true,
	}, fingerprintOf(leaf), nil
}

// clientTLS trusts one key and nothing else. TLS itself still checks that the relay holds that key.
func clientTLS(want Fingerprint) *tls.Config {
	return &tls.Config{
		NextProtos: []string{protocol.Name}, MinVersion: tls.VersionTLS13, InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if len(state.PeerCertificates) == 0 || fingerprintOf(state.PeerCertificates[0]) != want {
				return errImpostor
			}
			return nil
		},
	}
}
