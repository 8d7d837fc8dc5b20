// The primitives behind overtick/net/crypto.py. WebCrypto has no ChaCha20, is asynchronous, and needs https.

import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { x25519 } from "@noble/curves/ed25519.js";
import { copyOf } from "./buffers.js";

// Each buffer from Python has a cost, so the key, the nonce, the header and the text come joined.
function crypt(direction, joined, headerLength) {
  const bytes = copyOf(joined);
  const text = 44 + headerLength;
  const cipher = chacha20poly1305(bytes.subarray(0, 32), bytes.subarray(32, 44), bytes.subarray(44, text));
  return cipher[direction](bytes.subarray(text));
}

function unlessRefused(operation) {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

export const encrypt = (joined, headerLength) => crypt("encrypt", joined, headerLength);
export const decrypt = (joined, headerLength) => unlessRefused(() => crypt("decrypt", joined, headerLength));
export const public_key = (secret) => x25519.getPublicKey(copyOf(secret));
export const exchange = (secret, key) => unlessRefused(() => x25519.getSharedSecret(copyOf(secret), copyOf(key)));
