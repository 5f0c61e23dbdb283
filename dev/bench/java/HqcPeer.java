import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Map;
import org.bouncycastle.pqc.crypto.hqc.HQCKEMExtractor;
import org.bouncycastle.pqc.crypto.hqc.HQCKEMGenerator;
import org.bouncycastle.pqc.crypto.hqc.HQCKeyGenerationParameters;
import org.bouncycastle.pqc.crypto.hqc.HQCKeyPairGenerator;
import org.bouncycastle.pqc.crypto.hqc.HQCParameters;
import org.bouncycastle.pqc.crypto.hqc.HQCPrivateKeyParameters;
import org.bouncycastle.pqc.crypto.hqc.HQCPublicKeyParameters;
import org.bouncycastle.util.encoders.Hex;

/**
 * Bouncy Castle's HQC on standard input and output: {@code java HqcPeer SCHEME}.
 *
 * <p>Each request and each answer is one line, with its values in hex:
 *
 * <pre>
 * keygen        PK SK
 * encap PK      CT SECRET
 * decap SK CT   SECRET
 * </pre>
 */
final class HqcPeer {
    private static final Map<String, HQCParameters> SCHEMES = Map.of(
            "hqc-1", HQCParameters.hqc128,
            "hqc-3", HQCParameters.hqc192,
            "hqc-5", HQCParameters.hqc256);

    private final SecureRandom random = new SecureRandom();
    private final HQCParameters parameters;

    private HqcPeer(HQCParameters parameters) {
        this.parameters = parameters;
    }

    public static void main(String[] arguments) throws IOException {
        var peer = new HqcPeer(SCHEMES.get(arguments[0]));
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            System.out.println(peer.answer(line.split(" ")));
        }
    }

    private String answer(String[] words) {
        switch (words[0]) {
            case "keygen":
                return keygen();
            case "encap":
                return encap(Hex.decode(words[1]));
            case "decap":
                return decap(Hex.decode(words[1]), Hex.decode(words[2]));
            default:
                throw new IllegalArgumentException("unknown request " + words[0]);
        }
    }

    private String keygen() {
        var generator = new HQCKeyPairGenerator();
        generator.init(new HQCKeyGenerationParameters(random, parameters));
        var keys = generator.generateKeyPair();
        return pair(
                ((HQCPublicKeyParameters) keys.getPublic()).getEncoded(),
                ((HQCPrivateKeyParameters) keys.getPrivate()).getEncoded());
    }

    private String encap(byte[] publicKey) {
        var key = new HQCPublicKeyParameters(parameters, publicKey);
        var result = new HQCKEMGenerator(random).generateEncapsulated(key);
        return pair(result.getEncapsulation(), result.getSecret());
    }

    private String decap(byte[] secretKey, byte[] ciphertext) {
        var key = new HQCPrivateKeyParameters(parameters, secretKey);
        return Hex.toHexString(new HQCKEMExtractor(key).extractSecret(ciphertext));
    }

    private static String pair(byte[] first, byte[] second) {
        return Hex.toHexString(first) + " " + Hex.toHexString(second);
    }
}
