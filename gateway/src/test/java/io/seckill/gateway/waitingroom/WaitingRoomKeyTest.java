package io.seckill.gateway.waitingroom;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WaitingRoomKeyTest {
  private final WaitingRoomKey key = new WaitingRoomKey("seed");
  private final String pass = key.issuePass("ann", 5000);

  @Test
  void acceptsAPassUntilItExpires() {
    assertThat(key.isValidPass("ann", pass, 4999)).isTrue();
    assertThat(key.isValidPass("ann", pass, 5000)).isFalse();
  }

  @Test
  void rejectsAPassOfAnotherShopperOrSale() {
    assertThat(key.isValidPass("bob", pass, 0)).isFalse();
    assertThat(new WaitingRoomKey("other").isValidPass("ann", pass, 0)).isFalse();
  }

  @Test
  void rejectsAPassWithAnyCharacterChanged() {
    for (int index = 0; index < pass.length(); index++) {
      StringBuilder modifiedPass = new StringBuilder(pass);
      modifiedPass.setCharAt(index, pass.charAt(index) == '9' ? '8' : '9');
      assertThat(key.isValidPass("ann", modifiedPass.toString(), 0))
          .as("%s", modifiedPass)
          .isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ".", "5000", "5000.", "x.y", "99999999999999999999999.é"})
  void rejectsAMalformedPass(String text) {
    assertThat(key.isValidPass("ann", text, 0)).isFalse();
  }
}
