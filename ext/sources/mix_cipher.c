#include "sources/mix_cipher.h"

#include <gcrypt.h>

/* The games' public key. */
#define MODULUS "51bcda086d39fce4565160d651713fa2e8aa54fa6682b04aabdd0e6af8b0c1e6d1fb4f3daa437f15"

enum { EXPONENT = 65537, SEALED_BYTES = 40, OPENED_BYTES = 39, KEY_BYTES = 56 };

/* Each half of the key block is a little-endian RSA signature of 39 bytes of the key. */
static gcry_error_t open_half(const char *sealed, unsigned char *opened) {
    unsigned char digits[SEALED_BYTES];
    for (size_t i = 0; i < SEALED_BYTES; i++)
        digits[i] = (unsigned char)sealed[SEALED_BYTES - 1 - i];

    gcry_mpi_t number = NULL;
    gcry_mpi_t modulus = NULL;
    gcry_mpi_t exponent = gcry_mpi_set_ui(NULL, EXPONENT);
    size_t size = 0;
    gcry_error_t status = gcry_mpi_scan(&number, GCRYMPI_FMT_USG, digits, sizeof digits, NULL);
    if (!status)
        status = gcry_mpi_scan(&modulus, GCRYMPI_FMT_HEX, MODULUS, 0, NULL);
    if (!status) {
        gcry_mpi_powm(number, number, exponent, modulus);
        status = gcry_mpi_print(GCRYMPI_FMT_USG, digits, sizeof digits, &size, number);
    }
    for (size_t i = 0; i < OPENED_BYTES; i++)
        opened[i] = i < size ? digits[size - 1 - i] : 0;
    gcry_mpi_release(number);
    gcry_mpi_release(modulus);
    gcry_mpi_release(exponent);
    return status;
}

bool mix_decrypt(const char *key_block, char *bytes, size_t size, struct error *error) {
    gcry_check_version(NULL); /* initialises the library, unless the host has */
    unsigned char key[2 * OPENED_BYTES];
    gcry_cipher_hd_t cipher = NULL;
    gcry_error_t status = open_half(key_block, key);
    if (!status)
        status = open_half(key_block + SEALED_BYTES, key + OPENED_BYTES);
    if (!status)
        status = gcry_cipher_open(&cipher, GCRY_CIPHER_BLOWFISH, GCRY_CIPHER_MODE_ECB, 0);
    if (!status) {
        /* The game takes weak keys too. libgcrypt then sets the key, and still says so. */
        gcry_cipher_ctl(cipher, GCRYCTL_SET_ALLOW_WEAK_KEY, NULL, 1);
        status = gcry_cipher_setkey(cipher, key, KEY_BYTES);
    }
    if (!status || gcry_err_code(status) == GPG_ERR_WEAK_KEY)
        status = gcry_cipher_decrypt(cipher, bytes, size, NULL, 0);
    gcry_cipher_close(cipher);
    return !status || FAIL(error, "its index cannot be decrypted: %s", gcry_strerror(status));
}
