package io.seckill.engine.lua;

import static io.seckill.engine.lua.LuaValues.NIL;

import io.seckill.engine.lua.LuaExpression.Constant;
import io.seckill.engine.lua.LuaLexer.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the expressions of one function by precedence climbing. */
final class ExpressionParser {
  private static final int UNARY_PRECEDENCE = 7;

  private final TokenStream tokens;
  private final FunctionPrototype function;

  ExpressionParser(TokenStream tokens, FunctionPrototype function) {
    this.tokens = tokens;
    this.function = function;
  }

  LuaExpression parseExpression() {
    return parseSubexpression(0);
  }

  List<LuaExpression> parseExpressionList() {
    return tokens.parseList(this::parseExpression);
  }

  private static int getPrecedence(String operator) {
    return switch (operator) {
      case "or" -> 1;
      case "and" -> 2;
      case "<", ">", "<=", ">=", "~=", "==" -> 3;
      case ".." -> 4;
      case "+", "-" -> 5;
      case "*", "/", "%" -> 6;
      case "^" -> UNARY_PRECEDENCE + 1;
      default -> 0;
    };
  }

  /** Parses an expression whose operators all have a precedence above {@code precedenceLimit}. */
  private LuaExpression parseSubexpression(int precedenceLimit) {
    return tokens.parseNested(
        () -> {
          LuaExpression left =
              tokens.isAtToken("not") || tokens.isAtToken("-") || tokens.isAtToken("#")
                  ? LuaOperators.createUnaryExpression(
                      tokens.consumeToken().kind(),
                      parseSubexpression(UNARY_PRECEDENCE),
                      tokens.lastLine)
                  : parseOperand();
          while (getPrecedence(tokens.currentToken.kind()) > precedenceLimit) {
            String operator = tokens.consumeToken().kind();
            boolean rightAssociative = operator.equals("..") || operator.equals("^");
            LuaExpression right =
                parseSubexpression(getPrecedence(operator) - (rightAssociative ? 1 : 0));
            left = LuaOperators.createBinaryExpression(operator, left, right, tokens.lastLine);
          }
          return left;
        });
  }

  private LuaExpression parseOperand() {
    return switch (tokens.currentToken.kind()) {
      case LuaLexer.NUMBER, LuaLexer.STRING -> new Constant(tokens.consumeToken().value());
      case "true", "false" -> new Constant(tokens.consumeToken().kind().equals("true"));
      case "nil" -> {
        tokens.consumeToken();
        yield new Constant(NIL);
      }
      case "..." -> {
        tokens.requireSyntax(function.variadic, "cannot use '...' outside a vararg function");
        tokens.consumeToken();
        function.readsVarargs = true;
        yield (LuaExpression.MultiValued) frame -> frame.varargs;
      }
      case "{" -> parseTableConstructor();
      case "function" ->
          LuaParser.parseFunctionBody(tokens, function, tokens.consumeToken(), false);
      default -> parseSuffixedExpression();
    };
  }

  LuaVariable parseVariable() {
    String name = tokens.expectName();
    LuaVariable lexical = function.resolveVariable(name);
    return lexical != null ? lexical : new LuaVariable.Global(name, tokens.lastLine);
  }

  /** Parses a name or parenthesized expression and the field accesses and calls that follow. */
  LuaExpression parseSuffixedExpression() {
    LuaExpression result;
    if (tokens.isAtToken("(")) {
      Token openingToken = tokens.consumeToken();
      result = new LuaExpression.Parenthesized(parseExpression());
      tokens.expectClosingToken(")", openingToken);
    } else {
      tokens.requireSyntax(tokens.isAtToken(LuaLexer.NAME), "unexpected symbol");
      result = parseVariable();
    }
    while (true) {
      if (tokens.acceptToken(".")) {
        result = new LuaVariable.Field(result, new Constant(tokens.expectName()), tokens.lastLine);
      } else if (tokens.isAtToken("[")) {
        result = new LuaVariable.Field(result, parseBracketedKey(), tokens.lastLine);
      } else if (tokens.acceptToken(":")) {
        result = parseCall(result, tokens.expectName());
      } else if (tokens.isAtToken("(")
          || tokens.isAtToken("{")
          || tokens.isAtToken(LuaLexer.STRING)) {
        result = parseCall(result, null);
      } else {
        return result;
      }
    }
  }

  private LuaExpression parseBracketedKey() {
    tokens.expectToken("[");
    LuaExpression key = parseExpression();
    tokens.expectToken("]");
    return key;
  }

  private LuaExpression parseCall(LuaExpression target, @Nullable String method) {
    Token openingToken = tokens.currentToken;
    List<LuaExpression> arguments;
    if (tokens.isAtToken("(")) {
      tokens.requireSyntax(
          openingToken.line() == tokens.lastLine,
          "ambiguous syntax (function call x new statement)");
      tokens.consumeToken();
      arguments = tokens.isAtToken(")") ? List.of() : parseExpressionList();
      tokens.expectClosingToken(")", openingToken);
    } else {
      tokens.requireSyntax(
          tokens.isAtToken("{") || tokens.isAtToken(LuaLexer.STRING),
          "function arguments expected");
      arguments = List.of(parseOperand());
    }
    return new CallExpression(target, method, new ExpressionList(arguments), openingToken.line());
  }

  private LuaExpression parseTableConstructor() {
    Token openingToken = tokens.consumeToken();
    List<LuaExpression> items = new ArrayList<>();
    List<TableConstructor.KeyedField> keyedFields = new ArrayList<>();

    for (boolean hasMore = true;
        hasMore && !tokens.isAtToken("}");
        hasMore = tokens.acceptToken(",") || tokens.acceptToken(";")) {
      if (!tokens.isAtToken("[")
          && !(tokens.isAtToken(LuaLexer.NAME) && tokens.isFollowedBy("="))) {
        items.add(parseExpression());
      } else {
        LuaExpression key =
            tokens.isAtToken("[") ? parseBracketedKey() : new Constant(tokens.expectName());
        tokens.expectToken("=");
        keyedFields.add(
            new TableConstructor.KeyedField(items.size(), key, parseExpression(), tokens.lastLine));
      }
    }
    tokens.expectClosingToken("}", openingToken);
    return TableConstructor.of(items, keyedFields);
  }
}
