// The worker for Botan 2's McEliece: `worker-botan goppa-N-T IMPLEMENTATION`.
// It speaks the protocol of dev/bench/src/lib.rs.

#include <botan/mceliece.h>
#include <botan/system_rng.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <iostream>
#include <optional>
#include <stdexcept>

using Bytes = Botan::secure_vector<uint8_t>;

// Botan's interface offers only a KEM. Its static library has the raw operations beneath that.
namespace Botan {
void mceliece_encrypt(Bytes& ciphertext, Bytes& error, const Bytes& message,
                      const McEliece_PublicKey& key, RandomNumberGenerator& rng);
void mceliece_decrypt(Bytes& message, Bytes& error, const Bytes& ciphertext,
                      const McEliece_PrivateKey& key);
}  // namespace Botan

namespace {

// The system's randomness, fetched in blocks. Botan asks for each position of an error apart.
class BufferedRng final : public Botan::RandomNumberGenerator {
 public:
  void randomize(uint8_t out[], size_t length) override {
    for (size_t i = 0; i < length; ++i, used_ = (used_ + 1) % buffer_.size()) {
      if (used_ == 0) Botan::system_rng().randomize(buffer_.data(), buffer_.size());
      out[i] = buffer_[used_];
    }
  }
  bool accepts_input() const override { return false; }
  void add_entropy(const uint8_t[], size_t) override {}
  std::string name() const override { return "buffered"; }
  void clear() override {}
  bool is_seeded() const override { return true; }

 private:
  std::array<uint8_t, 4096> buffer_{};
  size_t used_ = 0;
};

class Subject {
 public:
  Subject(Botan::RandomNumberGenerator& rng, size_t n, size_t t) : rng_(rng), n_(n), t_(t) {
    keygen();
    for (Bytes& message : messages_) message = key_->random_plaintext_element(rng_);
  }

  void keygen() { key_.emplace(rng_, n_, t_); }

  void encrypt() {
    current_ = (current_ + 1) % messages_.size();
    Botan::mceliece_encrypt(ciphertext_, error_, messages_[current_], *key_, rng_);
  }

  void decrypt() {
    Bytes message, error;
    Botan::mceliece_decrypt(message, error, ciphertext_, *key_);
    if (message != messages_[current_]) throw std::runtime_error("wrong message");
  }

 private:
  Botan::RandomNumberGenerator& rng_;
  size_t n_, t_, current_ = 0;
  std::optional<Botan::McEliece_PrivateKey> key_;
  std::array<Bytes, 64> messages_;
  Bytes ciphertext_, error_;
};

void serve(Subject& subject) {
  std::cout << "ready" << std::endl;
  std::string operation, previous;
  for (unsigned calls; std::cin >> operation >> calls; previous = operation) {
    const auto run = operation == "keygen"    ? &Subject::keygen
                     : operation == "encrypt" ? &Subject::encrypt
                     : operation == "decrypt" ? &Subject::decrypt
                                              : throw std::runtime_error("unknown " + operation);
    if (operation == "decrypt" && previous != operation) subject.encrypt();
    if (calls > 1) (subject.*run)();
    const auto start = std::chrono::steady_clock::now();
    for (unsigned call = 0; call < calls; ++call) (subject.*run)();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    std::cout << elapsed.count() / calls << std::endl;
  }
}

}  // namespace

int main(int argc, char** argv) try {
  size_t n, t;
  if (argc != 3 || std::sscanf(argv[1], "goppa-%zu-%zu", &n, &t) != 2) {
    throw std::runtime_error("usage: worker-botan goppa-N-T (botan | botan-buffered)");
  }
  BufferedRng buffered;
  Subject subject(std::string(argv[2]) == "botan" ? Botan::system_rng() : buffered, n, t);
  serve(subject);
} catch (const std::exception& error) {
  std::cerr << "Error: " << error.what() << std::endl;
  return 1;
}
