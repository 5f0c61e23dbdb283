import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Security;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import javax.crypto.KeyGenerator;
import org.bouncycastle.jcajce.SecretKeyWithEncapsulation;
import org.bouncycastle.jcajce.spec.CMCEParameterSpec;
import org.bouncycastle.jcajce.spec.KEMExtractSpec;
import org.bouncycastle.jcajce.spec.KEMGenerateSpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;
import org.bouncycastle.pqc.jcajce.spec.BIKEParameterSpec;
import org.bouncycastle.pqc.jcajce.spec.HQCParameterSpec;
import org.bouncycastle.util.encoders.Hex;

/**
 * Bouncy Castle's key files, through Java's standard interfaces: {@code java KeyFilePeer}.
 *
 * <p>Each request and each answer is one line, with its values in hex:
 *
 * <pre>
 * keygen SCHEME                  SPKI PKCS8
 * rewrite SCHEME SPKI PKCS8      SPKI PKCS8
 * encap SCHEME SPKI              CT SECRET
 * decap SCHEME PKCS8 CT          SECRET
 * </pre>
 */
final class KeyFilePeer {
    private final String algorithm;
    private final AlgorithmParameterSpec parameters;
    private final int secretBits;

    // Bouncy Castle has deprecated Classic McEliece.
    @SuppressWarnings("deprecation")
    private KeyFilePeer(String scheme) {
        int bits = 32 * (scheme.charAt(scheme.length() - 1) - '0' + 3);
        if (scheme.startsWith("hqc")) {
            algorithm = "HQC";
            parameters = HQCParameterSpec.fromName("hqc" + bits);
        } else if (scheme.startsWith("bike")) {
            algorithm = "BIKE";
            parameters = BIKEParameterSpec.fromName("bike" + bits);
        } else {
            algorithm = "CMCE";
            parameters = CMCEParameterSpec.fromName(scheme);
        }
        // It cuts BIKE's secret to the level's strength.
        secretBits = algorithm.equals("BIKE") ? bits : 256;
    }

    public static void main(String[] arguments) throws IOException, GeneralSecurityException {
        Security.addProvider(new BouncyCastleProvider());
        Security.addProvider(new BouncyCastlePQCProvider());
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            var words = line.split(" ");
            for (var value : new KeyFilePeer(words[1]).answer(words)) {
                System.out.print(Hex.toHexString(value) + " ");
            }
            System.out.println();
        }
    }

    private byte[][] answer(String[] words) throws GeneralSecurityException {
        switch (words[0]) {
            case "keygen":
                var generator = KeyPairGenerator.getInstance(algorithm);
                generator.initialize(parameters);
                var keys = generator.generateKeyPair();
                return new byte[][] {keys.getPublic().getEncoded(), keys.getPrivate().getEncoded()};
            case "rewrite":
                return new byte[][] {spki(words[2]).getEncoded(), pkcs8(words[3]).getEncoded()};
            case "encap":
                var sent = run(new KEMGenerateSpec.Builder(spki(words[2]), "AES", secretBits)
                        .withNoKdf().build());
                return new byte[][] {sent.getEncapsulation(), sent.getEncoded()};
            case "decap":
                var request = new KEMExtractSpec.Builder(
                        pkcs8(words[2]), Hex.decode(words[3]), "AES", secretBits);
                return new byte[][] {run(request.withNoKdf().build()).getEncoded()};
            default:
                throw new IllegalArgumentException("unknown request " + words[0]);
        }
    }

    private PublicKey spki(String hex) throws GeneralSecurityException {
        var file = new X509EncodedKeySpec(Hex.decode(hex));
        return KeyFactory.getInstance(algorithm).generatePublic(file);
    }

    private PrivateKey pkcs8(String hex) throws GeneralSecurityException {
        var file = new PKCS8EncodedKeySpec(Hex.decode(hex));
        return KeyFactory.getInstance(algorithm).generatePrivate(file);
    }

    private SecretKeyWithEncapsulation run(AlgorithmParameterSpec request)
            throws GeneralSecurityException {
        var generator = KeyGenerator.getInstance(algorithm);
        generator.init(request);
        return (SecretKeyWithEncapsulation) generator.generateKey();
    }
}
