/* The back end in a browser: the functions of skatnet/crypto/native.py, as an extension module.
 *
 * It only passes arguments on to libsodium and libsecp256k1. The latter is included as source,
 * because its sums of many products are quicker than single ones but are not exported.
 */

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include "secp256k1.c"

#include "argon2.h"
#include "crypto_aead_chacha20poly1305.h"
#include "crypto_core_ed25519.h"
#include "crypto_hash_sha512.h"
#include "crypto_scalarmult_curve25519.h"
#include "crypto_scalarmult_ed25519.h"
#include "crypto_sign_ed25519.h"
#include "private/ed25519_ref10.h"

/* Pyodide comes without headers. This much of Python's stable ABI is fixed for all versions. */

#pragma GCC visibility push(default)
typedef struct Object Object;
typedef struct {
    const char *name;
    Object *(*function)(Object *module, Object *arguments);
    int flags;
    const char *doc;
} Method;
typedef struct {
    ptrdiff_t references;
    void *base[4];
    const char *name, *doc;
    ptrdiff_t size;
    Method *methods;
    void *slots_and_hooks[4];
} Module;
enum { METH_VARARGS = 1, ABI_VERSION = 3, BIG_ENDIAN_UNSIGNED = 4 | 8 };

extern Object *PyExc_RuntimeError, PyList_Type;
Object *PyModule_Create2(Module *module, int version);
int PyArg_ParseTuple(Object *arguments, const char *format, ...);
Object *Py_BuildValue(const char *format, ...);
Object *PyBool_FromLong(long value);
Object *PyBytes_FromStringAndSize(const void *data, ptrdiff_t size);
char *PyBytes_AsString(Object *bytes);
int PyBytes_AsStringAndSize(Object *bytes, const unsigned char **data, ptrdiff_t *size);
Object *PyList_New(ptrdiff_t size);
int PyList_SetItem(Object *list, ptrdiff_t index, Object *item);
ptrdiff_t PyList_Size(Object *list);
Object *PyList_GetItem(Object *list, ptrdiff_t index);
ptrdiff_t PyLong_AsNativeBytes(Object *number, void *out, ptrdiff_t size, int flags);
void PyErr_SetString(Object *type, const char *message);
Object *PyErr_NoMemory(void);
void Py_DecRef(Object *object);
Object *PyInit__skatnet_crypto(void);
#pragma GCC visibility pop

/* What libsodium expects of its surroundings. */

_Thread_local int errno;

void sodium_misuse(void) { __builtin_trap(); }

/* getentropy is the browser's crypto.getRandomValues. */
void randombytes_buf(void *out, size_t size) {
    if (getentropy(out, size) != 0) sodium_misuse();
}

/* Arguments and results. A converter returns 0 once it has raised an exception. */

typedef const unsigned char *Data;
typedef struct {
    Data data;
    ptrdiff_t size;
} Bytes;

#define FUNCTION(name) static Object *py_##name(Object *module, Object *arguments)
#define TAKE(...) \
    if (!PyArg_ParseTuple(arguments, __VA_ARGS__)) return NULL

static Object *none(void) { return Py_BuildValue(""); }

static Object *refused(void) {
    PyErr_SetString(PyExc_RuntimeError, "the crypto library has refused a checked input");
    return NULL;
}

/* From a function of libsodium, for which 0 is success. */
static Object *result(int status, const void *data, ptrdiff_t size) {
    return status == 0 ? PyBytes_FromStringAndSize(data, size) : refused();
}

static int any_bytes(Object *object, Bytes *out) {
    return PyBytes_AsStringAndSize(object, &out->data, &out->size) == 0;
}

static int sized(Object *object, Data *out, ptrdiff_t wanted) {
    ptrdiff_t size;
    if (PyBytes_AsStringAndSize(object, out, &size) != 0) return 0;
    return size == wanted || refused();
}

static int b12(Object *object, Data *out) { return sized(object, out, 12); }
static int b16(Object *object, Data *out) { return sized(object, out, 16); }
static int b32(Object *object, Data *out) { return sized(object, out, 32); }
static int b64(Object *object, Data *out) { return sized(object, out, 64); }

/* edwards25519, Ed25519 and X25519 */

#define UNARY(name, converter, function) \
    FUNCTION(name) {                     \
        Data a;                          \
        unsigned char out[32];           \
        TAKE("O&", converter, &a);       \
        return result(function(out, a), out, 32); \
    }
#define BINARY(name, function)           \
    FUNCTION(name) {                     \
        Data a, b;                       \
        unsigned char out[32];           \
        TAKE("O&O&", b32, &a, b32, &b);  \
        return result(function(out, a, b), out, 32); \
    }

BINARY(edwards_add, crypto_core_ed25519_add)
BINARY(edwards_sub, crypto_core_ed25519_sub)
BINARY(edwards_times, crypto_scalarmult_ed25519_noclamp)
UNARY(edwards_times_base, b32, crypto_scalarmult_ed25519_base_noclamp)
UNARY(x25519_secret_of, b64, crypto_sign_ed25519_sk_to_curve25519)
UNARY(x25519_key_of, b32, crypto_sign_ed25519_pk_to_curve25519)
UNARY(x25519_base, b32, crypto_scalarmult_curve25519_base)

FUNCTION(edwards_is_point) {
    Data point;
    TAKE("O&", b32, &point);
    return PyBool_FromLong(crypto_core_ed25519_is_valid_point(point));
}

FUNCTION(signing_pair) {
    Data secret;
    unsigned char key[32], pair[64];
    TAKE("O&", b32, &secret);
    return result(crypto_sign_ed25519_seed_keypair(key, pair, secret), pair, 64);
}

FUNCTION(sign) {
    Data pair;
    Bytes message;
    unsigned char out[64];
    TAKE("O&O&", b64, &pair, any_bytes, &message);
    return result(crypto_sign_ed25519_detached(out, NULL, message.data, message.size, pair), out, 64);
}

/* Steps 2 and 3 of protocol/01. libsodium's own check also refuses an R of small order. */
FUNCTION(is_signed) {
    Bytes key, message, signature;
    ge25519_p3 minus_a;
    ge25519_p2 r;
    crypto_hash_sha512_state hash;
    unsigned char k[64], encoded_r[32];
    TAKE("O&O&O&", any_bytes, &key, any_bytes, &message, any_bytes, &signature);
    if (key.size != 32 || signature.size != 64 || !sc25519_is_canonical(signature.data + 32) ||
        ge25519_frombytes_negate_vartime(&minus_a, key.data) != 0) {
        return PyBool_FromLong(0);
    }
    crypto_hash_sha512_init(&hash);
    crypto_hash_sha512_update(&hash, signature.data, 32);
    crypto_hash_sha512_update(&hash, key.data, 32);
    crypto_hash_sha512_update(&hash, message.data, message.size);
    crypto_hash_sha512_final(&hash, k);
    sc25519_reduce(k);
    ge25519_double_scalarmult_vartime(&r, k, &minus_a, signature.data + 32);
    ge25519_tobytes(encoded_r, &r);
    return PyBool_FromLong(memcmp(encoded_r, signature.data, 32) == 0);
}

FUNCTION(x25519) {
    Data secret, key;
    unsigned char out[32];
    TAKE("O&O&", b32, &secret, b32, &key);
    return crypto_scalarmult_curve25519(out, secret, key) == 0 ? result(0, out, 32) : none();
}

/* ChaCha20-Poly1305 and Argon2id */

enum { TAG_SIZE = crypto_aead_chacha20poly1305_ietf_ABYTES };

FUNCTION(cipher_key) {
    Data key;
    TAKE("O&", b32, &key);
    return result(0, key, 32);
}

FUNCTION(encrypt) {
    Data key, nonce;
    Bytes text, associated;
    TAKE("O&O&O&O&", b32, &key, b12, &nonce, any_bytes, &text, any_bytes, &associated);
    Object *out = PyBytes_FromStringAndSize(NULL, text.size + TAG_SIZE);
    if (out) {
        crypto_aead_chacha20poly1305_ietf_encrypt((unsigned char *)PyBytes_AsString(out), NULL,
            text.data, text.size, associated.data, associated.size, NULL, nonce, key);
    }
    return out;
}

FUNCTION(decrypt) {
    Data key, nonce;
    Bytes text, associated;
    TAKE("O&O&O&O&", b32, &key, b12, &nonce, any_bytes, &text, any_bytes, &associated);
    if (text.size < TAG_SIZE) return none();
    Object *out = PyBytes_FromStringAndSize(NULL, text.size - TAG_SIZE);
    if (out && crypto_aead_chacha20poly1305_ietf_decrypt((unsigned char *)PyBytes_AsString(out),
            NULL, NULL, text.data, text.size, associated.data, associated.size, nonce, key) != 0) {
        Py_DecRef(out);
        return none();
    }
    return out;
}

FUNCTION(argon2id) {
    Bytes password;
    Data salt;
    int passes, memory;
    unsigned char out[32];
    TAKE("O&O&ii", any_bytes, &password, b16, &salt, &passes, &memory);
    int status =
        argon2id_hash_raw(passes, memory / 1024, 1, password.data, password.size, salt, 16, out, 32);
    return status == ARGON2_MEMORY_ALLOCATION_ERROR ? PyErr_NoMemory() : result(status, out, 32);
}

/* secp256k1. A parsed point is the 64 bytes in which the library stores one. */

static secp256k1_ecmult_gen_context base_context;

static int parsed(Object *object, secp256k1_ge *out) {
    Data data;
    if (!b64(object, &data)) return 0;
    secp256k1_ge_from_bytes(out, data);
    return 1;
}

static int scalar(Object *object, secp256k1_scalar *out) {
    unsigned char bytes[32];
    int overflows;
    ptrdiff_t size = PyLong_AsNativeBytes(object, bytes, 32, BIG_ENDIAN_UNSIGNED);
    if (size < 0) return 0;
    secp256k1_scalar_set_b32(out, bytes, &overflows);
    return (size <= 32 && !overflows) || refused();
}

static int term(Object *list, ptrdiff_t index, secp256k1_scalar *factor, secp256k1_ge *point) {
    return PyArg_ParseTuple(PyList_GetItem(list, index), "O&O&", scalar, factor, parsed, point);
}

static Object *stored(const secp256k1_ge *point) {
    unsigned char out[64];
    secp256k1_ge_to_bytes(out, point);
    return result(0, out, 64);
}

FUNCTION(secp_parse) {
    Bytes data;
    secp256k1_ge point;
    TAKE("O&", any_bytes, &data);
    int is_valid = data.size == 33 && secp256k1_eckey_pubkey_parse(&point, data.data, 33);
    return is_valid ? stored(&point) : none();
}

FUNCTION(secp_negated) {
    secp256k1_ge point;
    TAKE("O&", parsed, &point);
    secp256k1_ge_neg(&point, &point);
    return stored(&point);
}

/* These three add to `sum`, which for the first two begins as the identity. */

static int add_secret_products(secp256k1_gej *sum, secp256k1_scalar *of_base, Object *terms) {
    secp256k1_scalar factor;
    secp256k1_ge point;
    secp256k1_gej product;
    if (!secp256k1_scalar_is_zero(of_base)) secp256k1_ecmult_gen_gej(&base_context, sum, of_base);
    for (ptrdiff_t i = 0; i < PyList_Size(terms); i++) {
        if (!term(terms, i, &factor, &point)) return 0;
        secp256k1_ecmult_const(&product, &point, &factor);
        if (secp256k1_gej_is_infinity(sum)) {
            *sum = product;
        } else {
            /* Only the addition of an affine point is constant-time. */
            secp256k1_ge_set_gej(&point, sum);
            secp256k1_gej_add_ge(sum, &product, &point);
        }
    }
    return 1;
}

/* Strauss's method, in which a batch of products shares one run of doublings. */
static int add_public_products(secp256k1_gej *sum, secp256k1_scalar *of_base, Object *terms) {
    enum { BATCH = 40, TABLE = ECMULT_TABLE_SIZE(WINDOW_A) };
    static secp256k1_fe ratios[BATCH * TABLE];
    static secp256k1_ge multiples[BATCH * TABLE];
    static struct secp256k1_strauss_point_state digits[BATCH];
    static secp256k1_gej points[BATCH];
    static secp256k1_scalar factors[BATCH];
    const struct secp256k1_strauss_state state = {.aux = ratios, .pre_a = multiples, .ps = digits};
    secp256k1_ge point;
    secp256k1_gej part;
    ptrdiff_t count = PyList_Size(terms), done = 0;
    if (count == 0) return add_secret_products(sum, of_base, terms);
    while (done < count) {
        size_t size = 0;
        for (; size < BATCH && done < count; size++, done++) {
            if (!term(terms, done, &factors[size], &point)) return 0;
            secp256k1_gej_set_ge(&points[size], &point);
        }
        const secp256k1_scalar *of_base_once = done == count ? of_base : NULL;
        secp256k1_ecmult_strauss_wnaf(&state, &part, size, points, factors, of_base_once);
        secp256k1_gej_add_var(sum, sum, &part, NULL);
    }
    return 1;
}

static int add_points(secp256k1_gej *sum, Object *points) {
    secp256k1_ge point;
    for (ptrdiff_t i = 0; i < PyList_Size(points); i++) {
        if (!parsed(PyList_GetItem(points, i), &point)) return 0;
        secp256k1_gej_add_ge(sum, sum, &point);
    }
    return 1;
}

static Object *sum_of(Object *job, int is_secret) {
    Object *terms, *points;
    secp256k1_scalar of_base;
    secp256k1_gej sum;
    secp256k1_ge point;
    unsigned char encoded[33];
    secp256k1_gej_set_infinity(&sum);
    if (!PyArg_ParseTuple(job, "O&O!O!", scalar, &of_base, &PyList_Type, &terms, &PyList_Type, &points) ||
        !(is_secret ? add_secret_products : add_public_products)(&sum, &of_base, terms) ||
        !add_points(&sum, points)) {
        return NULL;
    }
    if (secp256k1_gej_is_infinity(&sum)) return none();
    (is_secret ? secp256k1_ge_set_gej : secp256k1_ge_set_gej_var)(&point, &sum);
    secp256k1_eckey_pubkey_serialize33(&point, encoded);
    return Py_BuildValue("y#N", encoded, (ptrdiff_t)33, stored(&point));
}

FUNCTION(secp_sums) {
    Object *jobs;
    int is_secret;
    TAKE("O!p", &PyList_Type, &jobs, &is_secret);
    Object *sums = PyList_New(PyList_Size(jobs));
    for (ptrdiff_t i = 0; sums && i < PyList_Size(jobs); i++) {
        Object *sum = sum_of(PyList_GetItem(jobs, i), is_secret);
        if (!sum) {
            Py_DecRef(sums);
            return NULL;
        }
        PyList_SetItem(sums, i, sum);
    }
    return sums;
}

#define METHOD(name) {#name, py_##name, METH_VARARGS, NULL}

static Method methods[] = {
    METHOD(edwards_is_point), METHOD(edwards_add), METHOD(edwards_sub), METHOD(edwards_times),
    METHOD(edwards_times_base), METHOD(signing_pair), METHOD(sign), METHOD(is_signed),
    METHOD(x25519_secret_of), METHOD(x25519_key_of), METHOD(x25519_base), METHOD(x25519),
    METHOD(cipher_key), METHOD(encrypt), METHOD(decrypt), METHOD(argon2id), METHOD(secp_parse),
    METHOD(secp_negated), METHOD(secp_sums), {0},
};

Object *PyInit__skatnet_crypto(void) {
    static Module module = {.references = 1, .name = "_skatnet_crypto", .size = -1, .methods = methods};
    const secp256k1_hash_ctx *hash = secp256k1_get_hash_context(secp256k1_context_static);
    unsigned char blinding[32];
    randombytes_buf(blinding, sizeof blinding);
    secp256k1_ecmult_gen_context_build(&base_context, hash);
    secp256k1_ecmult_gen_blind(&base_context, hash, blinding);
    return PyModule_Create2(&module, ABI_VERSION);
}
