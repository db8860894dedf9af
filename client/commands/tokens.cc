// The commands that let others in, and shut them out again.

#include <memory>

#include "absl/strings/str_cat.h"
#include "client/commands/commands.h"
#include "client/render/listings.h"
#include "client/render/words.h"
#include "client/session/output.h"
#include "common/base/files.h"
#include "common/base/text.h"
#include "common/rpc/convert.h"
#include "fairsweep/v1/token_service.grpc.pb.h"

namespace fairsweep::commands {
namespace {

using Tokens = v1::TokenService::Stub;

std::string DescribeToken(const v1::Token& token) {
  return absl::StrCat("the ", EnumWords(token.role()), " token ", Quote(token.name()));
}

absl::Status CreateToken(Session& session, const std::string& name, const std::string& role,
                         const std::string& output, bool force) {
  v1::CreateTokenRequest request;
  request.set_name(name);
  ASSIGN_OR_RETURN(const v1::Role parsed, ParseEnum<v1::Role>("role", role));
  request.set_role(parsed);
  const bool to_file = !output.empty() && output != "-";
  // Beforehand, since the secret cannot be asked for again.
  if (to_file) RETURN_IF_ERROR(CheckNewFile(output, force));

  absl::StatusOr<v1::CreateTokenResponse> reply = session.Call(&Tokens::CreateToken, request);
  if (absl::IsAlreadyExists(reply.status())) {
    return absl::InvalidArgumentError(absl::StrCat(
        reply.status().message(),
        "\nUse another name, or first: ", session.Suggest("token revoke " + ShellWord(name))));
  }
  RETURN_IF_ERROR(reply.status());
  const std::string made = "Created " + DescribeToken(reply->token());
  if (!to_file) {
    Note(made + ". Its secret is shown only now.");
    return session.Print(*reply, reply->secret() + "\n");
  }
  RETURN_IF_ERROR(WriteFileAtomically(output, reply->secret() + "\n", 0600));
  reply->clear_secret();
  return session.Print(*reply, absl::StrCat(made, " in ", EscapeControls(output), ".\n"));
}

absl::Status ListTokens(Session& session) {
  ASSIGN_OR_RETURN(const v1::ListTokensResponse list,
                   session.CallForAllPages(&Tokens::ListTokens, v1::ListTokensRequest()));
  return session.PrintList(list, RenderTokens(list, absl::LocalTimeZone()),
                           "No tokens but the server's own.");
}

absl::Status RevokeToken(Session& session, const std::string& name) {
  v1::RevokeTokenRequest request;
  request.set_name(name);
  ASSIGN_OR_RETURN(const v1::RevokeTokenResponse reply,
                   session.Call(&Tokens::RevokeToken, request));
  return session.Print(reply, absl::StrCat("Revoked ", DescribeToken(reply.token()), ".\n"));
}

}  // namespace

Commands TokenCommands() {
  struct Arguments {
    std::string name;
    std::string role;
    std::string output;
    bool force = false;
  };
  const auto in = std::make_shared<Arguments>();
  const Parameter name = Positional("NAME", &in->name, "Says whose token it is");
  const std::string example = "token create gpu-box --role worker --output worker.token";
  Commands subcommands = {
      {"create",
       "Make a token and print its secret, once",
       example,
       {name,
        Required(Option("--role", "ROLE", &in->role, "read, submit or worker",
                        WordsOf(*v1::Role_descriptor()))),
        OutputOption(in->output, "Put the secret there instead, for you alone to read"),
        ForceFlag(in->force)},
       [in](Session& s) { return CreateToken(s, in->name, in->role, in->output, in->force); }},
      {"list", "List tokens, revoked ones too", "token list --json", {}, ListTokens},
      {"revoke", "End a token", "token revoke gpu-box", {name}, [in](Session& s) {
         return RevokeToken(s, in->name);
       }}};
  return {{.name = "token",
           .purpose = "Create, list and revoke tokens, with the server's own",
           .example = example,
           .subcommands = std::move(subcommands)}};
}

}  // namespace fairsweep::commands
