package io.seckill.engine.lua;

import io.seckill.engine.lua.LuaLexer.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parser's token stream, with one token of lookahead. */
final class TokenStream {
  private static final int MAX_NESTING = 200;

  private final LuaLexer lexer;
  private @Nullable Token lookahead;
  private int nestingDepth;
  Token currentToken;

  /** The line of the token before the current one. */
  int lastLine = 1;

  TokenStream(LuaLexer lexer) {
    this.lexer = lexer;
    this.currentToken = lexer.readNextToken();
  }

  Token consumeToken() {
    Token consumedToken = currentToken;
    lastLine = consumedToken.line();
    currentToken = lookahead != null ? lookahead : lexer.readNextToken();
    lookahead = null;
    return consumedToken;
  }

  boolean isAtToken(String kind) {
    return currentToken.kind().equals(kind);
  }

  boolean isFollowedBy(String kind) {
    lookahead = lookahead != null ? lookahead : lexer.readNextToken();
    return lookahead.kind().equals(kind);
  }

  boolean acceptToken(String kind) {
    boolean matched = isAtToken(kind);
    if (matched) {
      consumeToken();
    }
    return matched;
  }

  Token expectToken(String kind) {
    requireSyntax(isAtToken(kind), "'" + kind + "' expected");
    return consumeToken();
  }

  String expectName() {
    return expectToken(LuaLexer.NAME).text();
  }

  void expectClosingToken(String kind, Token openingToken) {
    if (!isAtToken(kind) && openingToken.line() != currentToken.line()) {
      throw createSyntaxError(
          "'"
              + kind
              + "' expected (to close '"
              + openingToken.kind()
              + "' at line "
              + openingToken.line()
              + ")");
    }
    expectToken(kind);
  }

  void requireSyntax(boolean condition, String errorMessage) {
    if (!condition) {
      throw createSyntaxError(errorMessage);
    }
  }

  LuaException createSyntaxError(String errorMessage) {
    return lexer.createSyntaxError(errorMessage, currentToken.text());
  }

  <T> T parseNested(Supplier<T> parser) {
    if (++nestingDepth > MAX_NESTING) {
      throw lexer.createSyntaxError("chunk has too many syntax levels", "");
    }
    T parsed = parser.get();
    nestingDepth--;
    return parsed;
  }

  /** Parses one or more comma-separated items. */
  <T> List<T> parseList(Supplier<T> parser) {
    List<T> items = new ArrayList<>();
    do {
      items.add(parser.get());
    } while (acceptToken(","));
    return items;
  }
}
