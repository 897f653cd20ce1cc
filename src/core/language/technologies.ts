/** Names that mean a technology however they are written. */
const NAMES = `
  TypeScript JavaScript Python Golang Kotlin Java Scala PHP Elixir Erlang Haskell Clojure Lua Zig C# C++ WebAssembly WASM
  Node.js Deno Bun npm pnpm Yarn pip uv Conda Gradle Maven Homebrew Nix CMake Bazel Turborepo Nx GoReleaser
  React Preact Vue Svelte SvelteKit Angular SolidJS Next.js Nuxt Astro htmx jQuery Flutter SwiftUI UIKit Tauri Electron Qt
  Redux Zustand Jotai Recoil MobX Pinia Riverpod TanStack SWR RxJS Axios Lodash Day.js dayjs date-fns Luxon Zod Valibot Yup
  Tailwind Sass SCSS shadcn MUI Chakra Radix antd styled-components Storybook D3 Recharts ECharts Chart.js Three.js Mermaid
  Vite webpack esbuild Rollup Babel SWC ESLint Prettier Biome Ruff mypy Pyright Clippy Husky
  Jest Vitest Mocha Playwright Cypress Puppeteer Selenium pytest JUnit Mockito RSpec Testcontainers MSW
  Fastify Hono NestJS Koa Django FastAPI Laravel Symfony Ktor Axum Actix Tokio Serde Pydantic Celery Sidekiq Lombok
  Prisma Drizzle TypeORM Sequelize Knex Mongoose SQLAlchemy Alembic Hibernate JPA QueryDSL MyBatis GORM sqlx Flyway Liquibase
  PostgreSQL Postgres MySQL MariaDB SQLite MongoDB Redis Valkey Memcached DynamoDB Cassandra ClickHouse DuckDB BigQuery
  Elasticsearch OpenSearch Meilisearch Neo4j pgvector Qdrant Pinecone IndexedDB localStorage sessionStorage Firestore
  Kafka RabbitMQ NATS SQS BullMQ MQTT GraphQL gRPC tRPC Protobuf OpenAPI Swagger WebSocket WebSockets SSE WebRTC Socket.IO
  OAuth OAuth2 OIDC SAML JWT Auth0 Keycloak NextAuth bcrypt Argon2 TOTP YAML TOML Parquet IPFS
  Docker Podman Kubernetes k8s Terraform Pulumi Ansible Nginx Caddy Traefik systemd Jenkins CircleCI ArgoCD
  AWS S3 EC2 ECS GCP Azure Cloudflare Vercel Netlify Heroku Firebase Supabase Stripe Twilio SendGrid Mailgun
  Sentry Datadog Grafana Prometheus OpenTelemetry PostHog pandas Polars NumPy PyTorch TensorFlow scikit-learn
  LangChain LangGraph Ollama OpenAI Streamlit Airflow dbt FFmpeg OpenCV`;

/** Names that are ordinary words too, and count only when written like this. */
const CAPITALISED_NAMES = `
  Rust Ruby Swift Dart Rails Flask Express Spring Gin Phoenix Remix Expo Unity Poetry Cargo Helm Lambda Spark Bootstrap REST Resend Clerk`;

/** A word inside a path or an address names no choice. */
const WORD = /(?<![\w./@-])[A-Za-z][A-Za-z0-9]{0,30}(?:[.-][A-Za-z]{1,12})?(?:#|\+\+)?/g;
const CODE =
  /`[^`\n]{2,60}`|\b[a-z]{1,30}[A-Z][a-z]|[A-Za-z]_[A-Za-z]|\w\.[a-z]{1,4}\b|\w\(\)|(?<!\w)--[a-z]|\w\/\w/;
const IDENTIFIER = /`([\w@./:-]{3,40}(?:\(\))?)`/g;

const split = (names: string) => names.trim().split(/\s+/);
const known = new Map([
  ...split(NAMES).map((name) => [name.toLowerCase(), name] as const),
  ...split(CAPITALISED_NAMES).map((name) => [name, name] as const),
]);

/** The well-known languages, libraries and services that a text names, in their usual spelling. */
export function technologiesIn(text: string): string[] {
  const names = (text.match(WORD) ?? []).map((word) => known.get(word) ?? known.get(word.toLowerCase()));
  return [...new Set(names.filter((name) => name !== undefined))];
}

const BY_FILE_NAME: readonly (readonly [RegExp, string])[] = [
  [/\.[cm]?tsx?$/, 'TypeScript'],
  [/\.[cm]?jsx?$/, 'JavaScript'],
  [/\.py$/, 'Python'],
  [/\.go$/, 'Go'],
  [/\.rs$/, 'Rust'],
  [/\.java$/, 'Java'],
  [/\.kts?$/, 'Kotlin'],
  [/\.swift$/, 'Swift'],
  [/\.rb$/, 'Ruby'],
  [/\.php$/, 'PHP'],
  [/\.cs$/, 'C#'],
  [/\.(?:cc|cpp|hpp)$/, 'C++'],
  [/\.dart$/, 'Dart'],
  [/\.exs?$/, 'Elixir'],
  [/\.vue$/, 'Vue'],
  [/\.svelte$/, 'Svelte'],
  [/\.s?css$/, 'CSS'],
  [/\.sql$/, 'SQL'],
  [/\.(?:ba|z)?sh$/, 'Shell'],
  [/\.nix$/, 'Nix'],
  [/\.tf$/, 'Terraform'],
  [/Dockerfile|docker-compose/, 'Docker'],
  [/\.github\/workflows\//, 'GitHub Actions'],
];

/** The languages and tools that the names of some files show. */
export const technologiesOfFiles = (paths: readonly string[]): string[] =>
  BY_FILE_NAME.filter(([pattern]) => paths.some((path) => pattern.test(path))).map(([, name]) => name);

/** The names that a text sets in code spans. */
export const identifiersIn = (text: string): string[] =>
  [...text.matchAll(IDENTIFIER)].flatMap(([, name]) => name ?? []);

/** Whether a text names an identifier, a file or a flag. */
export const namesCode = (text: string): boolean => CODE.test(text);
